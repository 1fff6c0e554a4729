//! Extracts the cells of a Jupyter notebook, or of a Python file that Colab has saved.

use serde_json::Value;

/// The Jupyter cell magics after which the rest of the cell is still Python code.
const PYTHON_MAGICS: [&str; 4] = ["%%time", "%%capture", "%%writefile", "%%prun"];
/// The line that Colab writes before a cell in which it has commented out a magic.
const COLAB_NOTICE: &str = "# Commented out IPython magic to ensure Python compatibility.";

/// A notebook's code cell, or a part of a Python file.
#[derive(Debug, PartialEq, Eq)]
pub struct Cell {
    /// Where the cell comes from.
    pub kind: CellKind,
    /// The cell's text, including any magics.
    pub source: String,
}

/// Where a cell comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// A notebook's cell, with its position among all cells, counted from 1. Text cells count too.
    Numbered(usize),
    /// Lines of a Python file that Colab has commented out, without their comment signs.
    Commented,
    /// Ordinary lines of a Python file.
    Script,
}

impl Cell {
    /// Whether the cell holds Python code, unlike a `%%bash` cell or a saved data file.
    pub fn is_python(&self) -> bool {
        let magic = magic_line(&self.source).filter(|_| self.kind != CellKind::Script);
        magic.is_none_or(|line| {
            if line.starts_with("%%writefile") || line.starts_with("%%file") {
                line.contains(".py")
            } else {
                PYTHON_MAGICS.iter().any(|magic| line.starts_with(magic))
            }
        })
    }
}

/// A cell's first line of code, if that line is a cell magic. Colab allows comments before it.
fn magic_line(source: &str) -> Option<&str> {
    let first = source.lines().map(str::trim).find(|it| !it.is_empty() && !it.starts_with('#'));
    first.filter(|line| line.starts_with("%%"))
}

/// Splits the `text` of the notebook or the Python file called `name` into cells.
pub fn cells(name: &str, text: &str) -> Result<Vec<Cell>, String> {
    if name.to_lowercase().ends_with(".ipynb") {
        notebook_cells(text)
    } else {
        Ok(script_cells(text))
    }
}

/// Joins a notebook's code cells into one source. A cell in another language, such as `%%bash`, is
/// cut to its first line. The result decides a bot's file list, and so the bot's hash.
pub fn code(text: &str) -> Result<String, String> {
    let is_python = |source: &str| {
        !source.starts_with("%%") || PYTHON_MAGICS.iter().any(|magic| source.starts_with(magic))
    };
    let code_of = |Cell { source, .. }| {
        let code = if is_python(&source) { &source } else { source.lines().next().unwrap_or("") };
        format!("{code}\n")
    };
    Ok(notebook_cells(text)?.into_iter().map(code_of).collect())
}

fn notebook_cells(text: &str) -> Result<Vec<Cell>, String> {
    let notebook: Value = serde_json::from_str(text)
        .map_err(|error| format!("the file is not a valid notebook: {error}"))?;
    let cells =
        notebook["cells"].as_array().ok_or("the file is not a notebook: it has no cells")?;
    let code = (1..).zip(cells).filter(|(_, cell)| cell["cell_type"] == "code");
    Ok(code
        .map(|(n, cell)| Cell { kind: CellKind::Numbered(n), source: source_of(cell) })
        .collect())
}

fn source_of(cell: &Value) -> String {
    match &cell["source"] {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    }
}

/// Parts a Python file at the code that Colab has commented out: each whole cell that has a cell
/// magic, and each `%time` line. Every line keeps its number.
fn script_cells(text: &str) -> Vec<Cell> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let (mut cells, mut script_start, mut index) = (Vec::new(), 0, 0);
    let script = |lines: &[&str]| Cell { kind: CellKind::Script, source: lines.concat() };
    let is_from_colab = text.contains(COLAB_NOTICE);
    while is_from_colab && index < lines.len() {
        let follows_notice = index > 0 && lines[index - 1].trim_end() == COLAB_NOTICE;
        let length = commented_length(&lines[index..], follows_notice);
        if length > 0 {
            let source = uncommented(&lines[index..][..length]);
            cells.push(script(&lines[script_start..index]));
            cells.push(Cell { kind: CellKind::Commented, source });
            script_start = index + length;
        }
        index += length.max(1);
    }
    cells.retain(|cell| !cell.source.is_empty());
    cells.push(script(&lines[script_start..]));
    cells
}

/// How many of the first `lines` Colab has commented out as one piece of code.
fn commented_length(lines: &[&str], follows_notice: bool) -> usize {
    if follows_notice {
        let length = lines.iter().take_while(|it| it.starts_with('#')).count();
        if magic_line(&uncommented(&lines[..length])).is_some() {
            return length;
        }
    }
    // A comment in the middle of a block is the author's own.
    let is_in_block = || {
        let next = lines.iter().find(|it| !it.trim().is_empty() && !it.starts_with('#'));
        next.is_some_and(|it| it.starts_with([' ', '\t']))
    };
    usize::from(lines[0].starts_with("# %time ") && !is_in_block())
}

fn uncommented(lines: &[&str]) -> String {
    lines.iter().map(|line| line.strip_prefix("# ").unwrap_or(&line[1..])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cells_count_in_a_cells_number() {
        let text =
            r#"{"cells": [{"cell_type": "markdown"}, {"cell_type": "code", "source": "a"}]}"#;
        let cell = Cell { kind: CellKind::Numbered(2), source: "a".into() };
        assert_eq!(cells("a.IPYNB", text).unwrap(), [cell]);
    }

    #[test]
    fn only_what_colab_has_commented_out_is_restored() {
        let text = format!(
            "{COLAB_NOTICE}\n# # title\n# %%time\n#\n# a = 1\n\n{COLAB_NOTICE}\n# remark\n\
             # %time b = 2\nif b:\n# %time c = 3\n  pass\n"
        );
        let cells = script_cells(&text);
        let restored = cells.iter().filter(|it| it.kind == CellKind::Commented);
        let restored: Vec<_> = restored.map(|it| it.source.as_str()).collect();
        assert_eq!(restored, ["# title\n%%time\n\na = 1\n", "%time b = 2\n"]);
        assert_eq!(cells.iter().map(|it| it.source.lines().count()).sum::<usize>(), 12);
        assert_eq!(script_cells("# %time b = 2\n").len(), 1);
    }

    #[test]
    fn a_cell_magic_decides_the_language() {
        for (source, is_python) in [
            ("%%capture\na = 1", true),
            ("%%file a.py\na = 1", true),
            ("%%writefile a.txt\n(", false),
            ("\n#@title Set up\n%%bash\nls", false),
        ] {
            let cell = Cell { kind: CellKind::Numbered(1), source: source.into() };
            assert_eq!(cell.is_python(), is_python, "{source}");
        }
    }
}

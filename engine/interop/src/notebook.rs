//! Extracts the Python code from a Jupyter notebook.

use serde_json::Value;

/// The Jupyter cell magics after which the rest of the cell is still Python code.
const PYTHON_MAGICS: [&str; 4] = ["%%time", "%%capture", "%%writefile", "%%prun"];

/// Whether a file name has the extension of a notebook.
pub fn is_notebook(name: &str) -> bool {
    name.to_lowercase().ends_with(".ipynb")
}

/// Joins a notebook's code cells into one source. A cell in another language, such as `%%bash`, is
/// cut to its first line, so that the user can be told that the cell was skipped.
pub fn code(text: &str) -> Result<String, String> {
    let notebook: Value = serde_json::from_str(text)
        .map_err(|error| format!("the file is not a valid notebook: {error}"))?;
    let cells =
        notebook["cells"].as_array().ok_or("the file is not a notebook: it has no cells")?;
    let sources = cells.iter().filter(|cell| cell["cell_type"] == "code").map(source_of);
    let is_python = |source: &str| {
        !source.starts_with("%%") || PYTHON_MAGICS.iter().any(|magic| source.starts_with(magic))
    };
    let code_of = |source: String| {
        let code = if is_python(&source) { &source } else { source.lines().next().unwrap_or("") };
        format!("{code}\n")
    };
    Ok(sources.map(code_of).collect())
}

fn source_of(cell: &Value) -> String {
    match &cell["source"] {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    }
}

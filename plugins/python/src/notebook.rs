//! The code in a Jupyter notebook. The engine uses this file too.

use serde_json::Value;

/// The magics whose cells still hold Python.
const PYTHON_MAGICS: [&str; 4] = ["%%time", "%%capture", "%%writefile", "%%prun"];

/// Whether a file's name is a notebook's.
pub fn is_one(name: &str) -> bool {
    name.to_lowercase().ends_with(".ipynb")
}

/// The code cells, one after another. Of a cell in another language only the first line stays, so
/// that the user can be told of it.
pub fn code(text: &str) -> Result<String, String> {
    let notebook: Value =
        serde_json::from_str(text).map_err(|error| format!("it is no notebook: {error}"))?;
    let cells = notebook["cells"].as_array().ok_or("it is no notebook: it has no cells")?;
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

//! The code in a Jupyter notebook. The engine uses this file too.

use serde_json::Value;

/// The magics whose cells still hold Python.
const PYTHON_MAGICS: [&str; 4] = ["%%time", "%%capture", "%%writefile", "%%prun"];

/// Whether a file's name is a notebook's.
pub fn is_one(name: &str) -> bool {
    name.to_lowercase().ends_with(".ipynb")
}

/// The code cells, one after another.
pub fn code(text: &str) -> Result<String, String> {
    let notebook: Value =
        serde_json::from_str(text).map_err(|error| format!("it is no notebook: {error}"))?;
    let cells = notebook["cells"].as_array().ok_or("it is no notebook: it has no cells")?;
    let sources = cells.iter().filter(|cell| cell["cell_type"] == "code").map(source_of);
    let is_python = |source: &String| {
        !source.starts_with("%%") || PYTHON_MAGICS.iter().any(|magic| source.starts_with(magic))
    };
    Ok(sources.filter(is_python).map(|source| source + "\n").collect())
}

fn source_of(cell: &Value) -> String {
    match &cell["source"] {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    }
}

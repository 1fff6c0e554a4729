//! Checks that an interpreter has the packages that a course allows. `packages.py` in
//! `plugins/python` refuses a bot's import of any other package.

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_host::os;

use super::interpreter;
use crate::system::{parallel, tools};

/// The import name and pip's name of well-known packages whose two names differ.
const PIP_NAMES: [[&str; 2]; 9] = [
    ["PIL", "pillow"],
    ["bs4", "beautifulsoup4"],
    ["cv2", "opencv-python"],
    ["dateutil", "python-dateutil"],
    ["dotenv", "python-dotenv"],
    ["google.protobuf", "protobuf"],
    ["skimage", "scikit-image"],
    ["sklearn", "scikit-learn"],
    ["yaml", "PyYAML"],
];

/// Checks that the Python that `command` starts has the packages with these `names`. Each is an
/// import name or the name that pip knows. A success is cached.
///
/// # Errors
///
/// If a package is missing. The message has the command that installs the missing packages.
pub fn check(command: &str, names: &[&str], stop: &AtomicBool) -> Result<()> {
    static COMPLETE: Mutex<BTreeSet<[String; 2]>> = Mutex::new(BTreeSet::new());
    if let Some(name) = names.iter().find(|name| !is_name(name)) {
        return Err(Error::system(format!(
            "`{name}` is not the name of a Python package: give only the name, such as numpy, \
             without a version"
        )));
    }
    let (mut complete, key) = (parallel::lock(&COMPLETE), [command.to_owned(), names.join(" ")]);
    if names.is_empty() || complete.contains(&key) {
        return Ok(());
    }

    let executable = interpreter::find(command, stop)?.executable;
    let mut python = Command::new(&executable);
    python.args(["-c", include_str!("missing.py")]).args(names).env("PYTHONSAFEPATH", "1");
    let output = tools::run(python, "the packages must be looked up", stop)?;
    let listing = String::from_utf8_lossy(&output.stdout);
    // Skip the text before the first NUL: it is anything that the interpreter printed at startup.
    match listing.split('\0').skip(1).collect::<Vec<_>>()[..] {
        [] => {
            let why = String::from_utf8_lossy(&output.stderr);
            Err(Error::system(format!("{executable} cannot list its packages: {}", why.trim())))
        }
        [_] => {
            complete.insert(key);
            Ok(())
        }
        [way, ref missing @ ..] => Err(Error::system(refusal(&executable, way, missing))),
    }
}

fn is_name(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphanumeric() || it == '_')
        && name.chars().all(|it| it.is_ascii_alphanumeric() || "._-".contains(it))
}

/// The message for `missing` packages. `missing.py` chooses the `way` to install them.
fn refusal(executable: &str, way: &str, missing: &[&str]) -> String {
    let pip_name = |&name| PIP_NAMES.iter().find(|it| it[0] == name).map_or(name, |it| it[1]);
    let pip_names = missing.iter().map(pip_name).collect::<Vec<_>>().join(" ");
    let (python, install) = (os::quote(executable), format!("-m pip install {pip_names}"));
    let advice = match way {
        "venv" => format!(
            "The system manages that Python, so make a virtual environment, and activate it:\n  \
             {python} -m venv --system-site-packages .venv && .venv/bin/python {install} && \
             . .venv/bin/activate"
        ),
        "ensurepip" => format!("Run:\n  {python} -m ensurepip && {python} {install}"),
        _ => format!("Run:\n  {python} {install}"),
    };
    format!("the course allows packages that {executable} lacks: {}. {advice}", missing.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_has_the_names_that_pip_knows() {
        let message = refusal("python3", "pip", &["sklearn", "torch"]);
        assert!(message.contains("lacks: sklearn, torch."), "{message}");
        assert!(message.ends_with("\n  python3 -m pip install scikit-learn torch"), "{message}");
    }

    #[test]
    fn a_version_or_a_flag_is_no_name() {
        let names = ["scikit-learn", "ruamel.yaml", "numpy==2", "--user", "a,b"];
        assert_eq!(names.map(is_name), [true, true, false, false, false]);
    }
}

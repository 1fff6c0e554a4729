use std::fs;
use std::os::unix::fs::symlink;

use tempfile::TempDir;

use super::*;

/// A temporary folder for a test, filled from pairs of file name and contents.
struct TestFolder {
    _folder: TempDir,
    root: PathBuf,
}

impl TestFolder {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for (name, text) in files {
            fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            fs::write(root.join(name), text).unwrap();
        }
        Self { _folder: folder, root }
    }

    /// Builds the file list of the bot at `path`, given other bots' files and an import path.
    fn list(&self, path: &str, rivals: &[&str], import_path: &[&str]) -> FileList {
        let within = |names: &[&str]| names.iter().map(|it| self.root.join(it)).collect::<Vec<_>>();
        let bot = Bot::at_path(&self.root.join(path)).unwrap();
        let folders = within(import_path);
        let needs = Dependencies {
            import_path: folders.clone(),
            module_folders: folders,
            ..Dependencies::default()
        };
        let neighbourhood = Neighbourhood::new([&bot], &within(rivals));
        FileList::of(&bot, (&OptionValues::new(&[]), &needs), &neighbourhood).unwrap()
    }

    /// The sorted relative names of those `paths` that are inside the test folder, joined by
    /// spaces.
    fn names<'a>(&self, paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
        let names = paths.into_iter().filter_map(|path| path.strip_prefix(&self.root).ok());
        names
            .map(paths::to_slash_path)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
            .join(" ")
    }
}

#[test]
fn a_file_gets_what_its_code_names_and_the_rest_is_withheld() {
    let scene = TestFolder::new(&[
        ("bot.py", "import os; import package\ntry: import rival\nexcept: open('data/w.txt')"),
        ("package/__init__.py", "import deep"),
        ("package/__pycache__/x.pyc", ""),
        ("deep.py", "open(__file__[:-7] + 'bot' + '.json')"),
        ("bot.json", ""),
        ("bot.log", ""),
        ("data/w.txt", ""),
        ("solution.py", ""),
        ("rival.py", ""),
        ("other_rival.py", ""),
        (".secret", ""),
    ]);
    let list = scene.list("bot.py", &["rival.py", "other_rival.py"], &[]);
    assert_eq!(scene.names(list.files()), "bot.json bot.py data/w.txt deep.py package/__init__.py");
    assert_eq!(scene.names(&list.withheld), "bot.log solution.py");
    assert_eq!(scene.names(&list.rivals), "rival.py");
    assert_eq!(scene.names(&list.neighbours), "bot.json data deep.py package");
}

#[test]
fn a_file_that_imports_by_computed_names_gets_every_module() {
    let scene = TestFolder::new(&[("bot.py", "__import__(name)"), ("a.py", ""), ("a.txt", "")]);
    assert_eq!(scene.names(scene.list("bot.py", &[], &[]).files()), "a.py bot.py");
}

#[test]
fn only_what_is_imported_is_taken_from_the_import_path() {
    let scene = TestFolder::new(&[
        ("own/bot.py", "import kit"),
        ("course/kit.py", "import rules"),
        ("course/rules.py", ""),
        ("course/solution.py", ""),
    ]);
    let list = scene.list("own/bot.py", &[], &["course"]);
    assert_eq!(scene.names(list.files()), "course/kit.py course/rules.py own/bot.py");
    assert_eq!(scene.names(&list.withheld), "course/solution.py");
    assert!(list.neighbours.is_empty());
}

#[test]
fn a_folder_is_its_bots_own_but_for_what_tools_and_runs_have_written() {
    let scene = TestFolder::new(&[
        ("ann/bot.py", "def move(board, me): open('.models/' + name)"),
        ("ann/.weights", ""),
        ("ann/.models/a", ""),
        ("ann/notes/b.txt", ""),
        ("ann/.DS_Store", ""),
        ("ann/.git/HEAD", ""),
        ("ann/target/CACHEDIR.TAG", ""),
        ("ann/venv/pyvenv.cfg", ""),
        ("ann/run", r#"{"format":1,"game":"6x6"}"#),
        ("elsewhere.txt", ""),
    ]);
    symlink("notes/b.txt", scene.root.join("ann/inside")).unwrap();
    symlink("../elsewhere.txt", scene.root.join("ann/outside")).unwrap();
    let list = scene.list("ann", &[], &[]);
    let files = "ann/.models/a ann/.weights ann/bot.py ann/inside ann/notes/b.txt";
    assert_eq!(scene.names(list.files()), files);
    assert_eq!(scene.names(&list.withheld), "ann/.git ann/outside ann/run ann/target");
    assert_eq!(scene.names(&list.installed), "ann/venv");
}

#[test]
fn a_stored_list_has_the_same_files_and_refuses_a_fixed_one_that_changed() {
    let scene =
        TestFolder::new(&[("own/helper.py", ""), ("own/fixed.txt", "1"), ("own/other.txt", "")]);
    let (fixed, copy) = (scene.root.join("own/fixed.txt"), scene.root.join("copy"));
    let code = format!("import helper\nopen('{}' or 'fixed.txt')", fixed.display());
    fs::write(scene.root.join("own/bot.py"), code).unwrap();
    scene.list("own/bot.py", &[], &[]).store(&scene.root.join("own"), &copy).unwrap();

    let list = FileList::load(&copy).unwrap();
    assert_eq!(scene.names(list.files()), "copy/bot.py copy/helper.py own/fixed.txt");
    assert_eq!(scene.names(&list.withheld), "copy/other.txt");
    fs::write(fixed, "2").unwrap();
    assert!(FileList::load(&copy).unwrap_err().reason().contains("has changed or gone"));
}

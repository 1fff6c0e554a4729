//! `grade`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use reversi_arena::error::{Error, Result};
use reversi_arena::text::{self, Table};
use reversi_host::os::HAS_SANDBOX;
use serde_json::json;

use super::again::{self, command_line};
use super::flags::{self, BotFlags, SeriesFlags};
use super::terminal::{self, Outcome, say, say_json};
use super::{csv, feedback, warnings};
use crate::bot::languages::is_script;
use crate::bot::options;
use crate::course::exam::{Exam, Mark};
use crate::course::row::Row;
use crate::course::submissions::Submission;
use crate::settings::Settings;
use crate::system::{files, output, paths};

#[derive(Args)]
#[command(mut_arg("games", |games| games.help("Games against each opponent [default: 10 for JavaScript, or else 6]")))]
pub(super) struct Grade {
    /// One file, or a folder in which each file or folder is one student's. Options for
    /// all may follow, as in submissions:convention=mcgill
    #[arg(value_name = "FOLDER|FILE")]
    path: PathBuf,
    #[arg(skip)]
    options: String,
    /// Write a row for each student as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a report for each student into this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// An opponent instead of the course's; may be repeated
    #[arg(long, value_name = "BOT", value_parser = flags::bot())]
    against: Vec<String>,
    /// A script to load before each JavaScript player
    #[arg(long, value_name = "FILE")]
    include: Option<PathBuf>,
    /// Grade only this student
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    student: Option<String>,
    #[command(flatten)]
    series: SeriesFlags,
    #[command(flatten)]
    bot_flags: BotFlags,
}

impl Grade {
    pub(super) fn run(mut self) -> Outcome {
        self.split_off_options();
        let (exam, submissions) = self.prepare()?;
        let bar = terminal::progress(submissions.len() as u64, "students");
        let (marks, failure) = exam.mark_all(&submissions, || bar.inc(1));
        bar.finish_and_clear();
        if let Some(error) = failure.clone().filter(|_| marks.is_empty()) {
            return Err(error.into());
        }
        if let Some(test) = marks.iter().find_map(|mark| mark.test.as_ref().ok()) {
            warnings::announce_gaps(&test.tournament.lineup.gaps);
        }

        // Whichever of these fails, the others still keep the marks. A run that was cut short shows
        // the marks so far, but leaves alone a CSV that may have the whole class.
        let rows: Vec<_> = marks.iter().map(Mark::row).collect();
        let csv =
            self.csv.as_ref().filter(|_| failure.is_none()).map(|path| write_csv(path, &rows));
        let feedback =
            self.feedback.as_ref().map(|folder| self.write_feedback(folder, &exam, &marks));
        let printed = if self.series.json {
            say_json(&json!({ "students": rows }))
        } else {
            say(table(&rows))
        };
        csv.into_iter().chain(feedback).chain(failure.map(Err)).collect::<Result<()>>()?;
        printed?;
        if rows.iter().all(|row| row.games == 0) {
            const NOBODY: &str = "nobody could be graded: each row's note says why";
            // Of one student, that row is the answer. Of a class, something is wrong for all.
            if self.path.is_dir() && self.student.is_none() {
                return Err(Error::input(NOBODY).into());
            }
            terminal::warn(NOBODY);
        }
        Ok(ExitCode::SUCCESS)
    }

    fn split_off_options(&mut self) {
        let whole = paths::to_text(&self.path);
        let split = options::splits(&whole)
            .find(|(path, options)| options.contains('=') && Path::new(path).exists());
        if let Some((path, options)) = split.filter(|_| !self.path.exists()) {
            (self.path, self.options) = (path.into(), options.into());
        }
    }

    fn prepare(&self) -> Result<(Exam, Vec<Submission>)> {
        let manifest = self.bot_flags.manifest()?;
        let mut exam = Exam {
            settings: self.bot_flags.apply(self.series.apply(Settings::default())),
            games: self.series.games,
            against: self.against.iter().map(|bot| manifest.bot(bot)).collect::<Result<_>>()?,
            include: self.include.clone(),
            options: self.options.clone(),
            private: Vec::new(),
        };
        exam.check()?;
        if exam.settings.sandbox && !HAS_SANDBOX {
            return Err(Error::input(
                "there is no sandbox on this system, so a submission could read, change or send \
                 whatever you can: grade on Linux, or accept that with --no-sandbox",
            ));
        }

        let outputs = self.csv.iter().filter(|path| !is_script(path)).chain(&self.feedback);
        let instructors: Vec<_> = outputs.cloned().chain(exam.scripts()).collect();
        let class = Submission::all(&self.path, &instructors)?;
        let handed_in = class.iter().map(|submission| &submission.path);
        self.prepare_outputs(handed_in.clone().cloned().chain(exam.inputs()))?;
        let private = handed_in.chain(&self.csv).chain(&self.feedback);
        exam.private = private.flat_map(|path| path.canonicalize()).collect();
        match &self.student {
            Some(student) => Ok((exam, vec![Submission::of_student(student, &class)?])),
            None => Ok((exam, class)),
        }
    }

    /// Refuses outputs that would destroy something, before any game is played.
    fn prepare_outputs(&self, inputs: impl Iterator<Item = PathBuf>) -> Result<()> {
        if let Some(path) = &self.csv {
            output::check(path, inputs)?;
            let has_others = || {
                path.is_file()
                    && files::read_text(path, files::SOURCE_LIMIT)
                        .is_ok_and(|old| old.lines().count() > 2)
            };
            if self.student.is_some() && has_others() {
                let path = path.display();
                let why =
                    format!("{path} has other students' marks: give --student a CSV of its own");
                return Err(Error::input(why));
            }
        }
        if let Some(folder) = &self.feedback {
            fs::create_dir_all(folder).map_err(|error| Error::writing(folder.display(), &error))?;
            if folder.canonicalize().ok() == self.path.canonicalize().ok() {
                return Err(Error::input(
                    "the reports would mix with the submissions: give --feedback a folder of its own",
                ));
            }
        }
        Ok(())
    }

    fn write_feedback(&self, folder: &Path, exam: &Exam, marks: &[Mark]) -> Result<()> {
        let separator = if self.options.is_empty() { "" } else { ":" };
        let class = format!("{}{separator}{}", self.path.display(), self.options);
        let mut words = vec!["reversi".to_owned(), "grade".into(), class];
        let mut flag = |name: &str, value: String| words.extend([name.to_owned(), value]);
        self.against.iter().for_each(|bot| flag("--against", bot.clone()));
        self.include.iter().for_each(|path| flag("--include", path.display().to_string()));
        self.series.games.iter().for_each(|games| flag("--games", games.to_string()));
        let manifest_flag = self.bot_flags.manifest_flag();
        words.extend([manifest_flag.clone(), again::flags(&exam.settings)].concat());

        marks.iter().try_for_each(|mark| {
            let student = &mark.submission.student;
            let only = if self.path.is_dir() {
                vec!["--student".into(), student.clone()]
            } else {
                Vec::new()
            };
            let report = feedback::report(
                mark,
                &command_line(&[words.clone(), only].concat()),
                &manifest_flag,
            );
            let path = folder.join(format!("{}.txt", &student[..student.floor_char_boundary(250)]));
            output::write_whole(&path, report)
        })
    }
}

fn table(rows: &[Row]) -> String {
    let header = [
        "student", "status", "wins", "draws", "losses", "discs", "quality", "long run", "seconds",
        "note",
    ];
    let mut table = Table::new(header, &[0, 1, 9]);
    for row in rows {
        let if_played = |figure: String| if row.games == 0 { String::new() } else { figure };
        table.row([
            text::shorten(&row.student, 40),
            row.status.into(),
            if_played(row.outcomes.wins.to_string()),
            if_played(row.outcomes.draws.to_string()),
            if_played(row.outcomes.losses.to_string()),
            if_played(format!("{:+}", row.discs)),
            csv::figure(row.quality),
            csv::figure(row.long_run),
            row.seconds.map(|seconds| format!("{seconds:.2}")).unwrap_or_default(),
            text::shorten(&row.note, 200),
        ]);
    }
    let with = |status: &str| rows.iter().filter(|row| row.status == status).count();
    format!(
        "{table}\n\n{} passed, {} failed, {} could not be tested",
        with("pass"),
        with("fail"),
        with("error")
    )
}

fn write_csv(path: &Path, rows: &[Row]) -> Result<()> {
    let header = [
        "student", "file", "status", "wins", "draws", "losses", "games", "discs", "quality",
        "long_run", "seconds", "sha256", "note",
    ];
    let cells = |row: &Row| {
        [
            csv::text(&row.student),
            csv::text(&row.file),
            row.status.into(),
            row.outcomes.wins.to_string(),
            row.outcomes.draws.to_string(),
            row.outcomes.losses.to_string(),
            row.games.to_string(),
            row.discs.to_string(),
            csv::figure(row.quality),
            csv::figure(row.long_run),
            row.seconds.map(|seconds| format!("{seconds:.3}")).unwrap_or_default(),
            row.sha256.clone().unwrap_or_default(),
            csv::text(&row.note),
        ]
    };
    csv::write(path, header, rows.iter().map(cells))
}

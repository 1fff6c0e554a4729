//! `grade`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use serde_json::json;

use super::flags::{self, Hosting, Series};
use super::terminal::{self, say, say_json};
use super::{Outcome, target};
use crate::bot::discover::is_script;
use crate::grade::{Exam, Mark, Row, Submission, write_csv};
use crate::lineup::{Lineup, possible_jobs};
use crate::text::{self, Table, csv};
use crate::{Bot, Error, Result, Settings, parallel};

#[derive(Args)]
#[command(mut_arg("games", |games| games.help("Games against each opponent [default: 6 for Python, 10 for JavaScript]")))]
pub(super) struct Grade {
    /// One file, or a folder in which each file or folder is one student's
    #[arg(value_name = "FOLDER|FILE")]
    path: PathBuf,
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
    series: Series,
    #[command(flatten)]
    hosting: Hosting,
}

impl Grade {
    pub(super) fn run(self) -> Outcome {
        let (exam, submissions) = self.prepare()?;
        let (bar, failed) =
            (terminal::progress(submissions.len() as u64, "students"), AtomicBool::new(false));
        let marks = parallel::map(&submissions, possible_jobs(exam.settings.jobs), |submission| {
            let mark = (!failed.load(Ordering::Relaxed)).then(|| exam.mark(submission));
            failed.fetch_or(matches!(mark, Some(Err(_))), Ordering::Relaxed);
            bar.inc(1);
            mark
        });
        bar.finish_and_clear();
        let (marks, failures): (Vec<_>, Vec<_>) =
            marks.into_iter().flatten().partition(Result::is_ok);
        let (marks, failure) = (
            marks.into_iter().flatten().collect::<Vec<_>>(),
            failures.into_iter().find_map(Result::err),
        );
        if let Some(error) = failure.clone().filter(|_| marks.is_empty()) {
            return Err(error.into());
        }
        flags::announce_gaps(Exam::gaps(&marks));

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

    /// Checks all that is the instructor's, before any student is blamed for it.
    fn prepare(&self) -> Result<(Exam, Vec<Submission>)> {
        let (manifest, settings) =
            (self.hosting.manifest()?, self.hosting.apply(self.series.apply(Settings::default())));
        settings.check()?;
        let against: Vec<_> =
            self.against.iter().map(|bot| manifest.bot(bot)).collect::<Result<_>>()?;
        for opponent in &against {
            Lineup::alone(opponent, &settings)?;
        }
        if let Some(include) = &self.include {
            text::read_bytes(include, crate::bot::SOURCE_LIMIT)?;
        }

        let outputs = self.csv.iter().filter(|path| !is_script(path)).chain(&self.feedback);
        let own: Vec<_> = outputs.chain(&self.include).cloned().collect();
        let mut submissions = Submission::all(&self.path, &own)?;
        let class: Vec<_> =
            submissions.iter().flat_map(|submission| submission.path.canonicalize()).collect();
        if let Some(path) = &self.csv {
            target::check(
                path,
                class
                    .iter()
                    .cloned()
                    .chain(against.iter().filter_map(Bot::path))
                    .chain(self.include.clone()),
            )?;
            if self.student.is_some()
                && fs::read_to_string(path).is_ok_and(|old| old.lines().count() > 2)
            {
                return Err(Error::input(format!(
                    "{} has other students' marks: give --student a CSV of its own",
                    path.display()
                )));
            }
        }
        if let Some(folder) = &self.feedback {
            fs::create_dir_all(folder).map_err(|error| Error::writing(folder, &error))?;
            if folder.canonicalize().ok() == self.path.canonicalize().ok() {
                return Err(Error::input(
                    "the reports would mix with the submissions: give --feedback a folder of its own",
                ));
            }
        }
        if let Some(student) = &self.student {
            let unknown =
                text::unknown("student", student, submissions.iter().map(|it| it.student.as_str()));
            submissions = vec![
                submissions
                    .into_iter()
                    .find(|it| it.student == *student)
                    .ok_or_else(|| Error::input(unknown))?,
            ];
        }
        let outputs = self.csv.iter().chain(&self.feedback).flat_map(|path| path.canonicalize());
        let private = class.into_iter().chain(outputs).collect();
        let (include, manifest_flag) = (self.include.clone(), self.hosting.manifest_flag());
        Ok((
            Exam { settings, games: self.series.games, against, include, private, manifest_flag },
            submissions,
        ))
    }

    fn write_feedback(&self, folder: &Path, exam: &Exam, marks: &[Mark]) -> Result<()> {
        let mut words = vec!["reversi".to_owned(), "grade".into(), self.path.display().to_string()];
        let mut flag = |name: &str, value: String| words.extend([name.to_owned(), value]);
        self.against.iter().for_each(|bot| flag("--against", bot.clone()));
        self.include.iter().for_each(|path| flag("--include", path.display().to_string()));
        self.series.games.iter().for_each(|games| flag("--games", games.to_string()));
        words.extend([exam.manifest_flag.clone(), exam.settings.flags()].concat());

        marks.iter().try_for_each(|mark| {
            let student = &mark.submission.student;
            let only = if self.path.is_dir() {
                vec!["--student".into(), student.clone()]
            } else {
                Vec::new()
            };
            let report = mark.feedback(exam, &text::command_line(&[words.clone(), only].concat()));
            let path = folder.join(format!("{}.txt", &student[..student.floor_char_boundary(250)]));
            text::write_whole(&path, report)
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

//! Tests all the submissions of a class in parallel, reusing cached results where possible.

use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use reversi::bot::Bot;
use reversi::system::{files, parallel};
use reversi::tournament::possible_jobs;
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::judge::check_cancelled;

use super::cache::EvidenceCache;
use super::copies::{Fingerprint, probe};
use super::evidence::{Evidence, Untested};
use super::exam::Exam;
use super::redact::Redactor;
use super::summariser::Summariser;
use super::trouble;
use crate::advice::advice;
use crate::class::{Harness, Opened, Submission};

/// A failure to load is cached only if it took longer than this. A quick failure is cheap to retry,
/// and the retry may succeed if a missing system library has since been installed.
const QUICK_FAILURE: Duration = Duration::from_secs(5);

const UNREADABLE_NAMES: &str = "the bot failed, perhaps because the file names in its zip are in \
    an unknown encoding. Zip the files again with UTF-8 names, or unzip them on a computer that \
    shows the names correctly and grade that folder";

/// Everything that one run of `grade` needs in order to test submissions.
pub(crate) struct GradingRun {
    pub(crate) exam: Exam,
    pub(crate) summariser: Summariser,
    pub(crate) cache: Option<EvidenceCache>,
    pub(crate) redactor: Redactor,
}

/// A submission together with its test results.
pub(crate) struct Graded<'a> {
    pub(crate) submission: &'a Submission,
    pub(crate) evidence: Evidence,
    /// Whether the results came from the cache, rather than from games played in this run.
    pub(crate) is_from_cache: bool,
    pub(super) fingerprint: Fingerprint,
    /// The key of the results in the cache, if there is a cache.
    pub(super) cache_key: Option<String>,
}

impl GradingRun {
    /// Tests every submission, and calls `progress` after each one. An error that is no student's
    /// fault, such as Ctrl-C, stops the run. That error is returned with the results so far.
    pub(crate) fn grade_all<'a>(
        &self,
        class: &'a [Submission],
        progress: impl Fn() + Sync,
    ) -> (Vec<Graded<'a>>, Option<Error>) {
        let (failure, class) = (OnceLock::new(), Vec::from_iter(class));
        let jobs = possible_jobs(self.exam.settings.parallel_games([]));
        let all = parallel::map(&class, jobs, |submission| {
            let graded = failure.get().is_none().then(|| self.grade(submission))?;
            progress();
            graded.map_err(|error| failure.set(error)).ok()
        });
        (all.into_iter().flatten().collect(), failure.into_inner())
    }

    /// Fingerprints all the code that every student was given, for the check for copying.
    pub(crate) fn starters(&self) -> Result<Vec<Fingerprint>> {
        let harness = &self.exam.harness;
        let given = harness.starter_files().into_iter().chain(harness.prelude.clone());
        given.map(|path| self.starter(&path)).collect()
    }

    /// Fingerprints the starter code at `path`, which does not have to be a working bot.
    fn starter(&self, path: &Path) -> Result<Fingerprint> {
        let harness = Harness { starters: Vec::new(), ..self.exam.harness.clone() };
        let opened = Opened::new(&Submission::at(path)?, &harness)?;
        let bot = opened.bot(&harness);
        let lineup = bot.and_then(|bot| self.exam.prepare(bot, &self.exam.tests.series[0]));
        let choices = lineup.and_then(|it| Ok((it.game, probe::choices(&it)?)));
        let scripts = opened.scripts();
        if scripts.is_empty() {
            return Err(Error::input(format!("the starter {} contains no code", path.display())));
        }
        Ok(Fingerprint::new(&opened, &scripts, choices.ok()))
    }

    fn grade<'a>(&self, submission: &'a Submission) -> Result<Graded<'a>> {
        check_cancelled(&self.exam.settings.stop)?;
        let opened = match Opened::new(submission, &self.exam.harness) {
            Ok(opened) => opened,
            Err(error) => {
                let test = Err(untested(&blame_student(error)?, &self.redactor, &[]));
                let evidence = Evidence { file: submission.file_names(), sha256: None, test };
                let (fingerprint, cache_key) = (Fingerprint::default(), None);
                return Ok(Graded {
                    submission,
                    evidence,
                    is_from_cache: false,
                    fingerprint,
                    cache_key,
                });
            }
        };
        let bot = opened.bot(&self.exam.harness);
        let find_key =
            || self.cache.as_ref()?.key_for(submission, &opened, bot.as_ref().ok()?, &self.exam);
        let slot = self.cache.as_ref().zip(find_key());
        let earlier = slot.as_ref().and_then(|(cache, key)| cache.read(key));
        let earlier = earlier.filter(|it| self.suffices(it));
        let (is_from_cache, began) = (earlier.is_some(), Instant::now());
        let evidence = earlier.map_or_else(|| self.test(submission, &opened, bot.clone()), Ok)?;
        let is_worth_caching = evidence.test.is_ok()
            || (evidence.no_mark().is_none() && began.elapsed() > QUICK_FAILURE);
        // Do not cache the results if a file changed during the test, because the results may then
        // match neither version of the file.
        let slot = slot.filter(|(_, key)| is_from_cache || find_key().as_ref() == Some(key));
        if let Some((cache, key)) = slot.as_ref().filter(|_| !is_from_cache && is_worth_caching) {
            cache.write(key, &evidence);
        }
        let cache_key = slot.map(|(_, key)| key);
        let fingerprint = match &evidence.test {
            Ok(it) => Fingerprint::new(&opened, &it.sources, Some((it.game, it.choices.clone()))),
            Err(_) => Fingerprint::new(&opened, &opened.scripts(), None),
        };
        Ok(Graded { submission, evidence, is_from_cache, fingerprint, cache_key })
    }

    /// Whether a `note` on the bot in `file` is about the lines of the course's prelude.
    fn is_about_prelude(&self, note: &str, file: &str) -> bool {
        let name = self.exam.harness.prelude.as_deref().and_then(Path::file_name);
        let name = name.filter(|&it| Some(it) != Path::new(file).file_name());
        name.is_some_and(|it| note.starts_with(&format!("{}, ", it.display())))
    }

    /// Whether cached results have all that this run needs. Results that were cached without
    /// `--feedback` lack the analysis of mistakes.
    fn suffices(&self, earlier: &Evidence) -> bool {
        !self.summariser.finds_mistakes
            || !earlier.test.as_ref().is_ok_and(|it| it.mistakes.is_none())
    }

    fn test(&self, submission: &Submission, opened: &Opened, bot: Result<Bot>) -> Result<Evidence> {
        let path = bot.as_ref().ok().and_then(Bot::path);
        let unreadable = path.as_ref().and_then(|player| opened.unreadable_name(player));
        let name = path.and_then(|path| opened.name_of(&path)).filter(|name| !name.is_empty());
        let file = name.unwrap_or_else(|| submission.file_names());
        let path = Some(opened.file(&file)).filter(|path| path.is_file());
        let sha256 = path.and_then(|path| files::sha256(&path).ok());
        let redactor = self.redactor.within(opened.folders());
        let unused_include = bot.as_ref().ok().and_then(|bot| self.exam.unused_include(bot));
        let played = bot.and_then(|bot| self.exam.test(&bot));
        let failures: Vec<_> = match &played {
            Ok(played) => played.crashes().cloned().map(Error::forfeit).collect(),
            Err(error) => vec![blame_student(error.clone())?],
        };
        let test =
            match (without_mark(&failures, unreadable, &self.exam.harness, &redactor), played) {
                (Some(untested), _) => Err(untested),
                (None, Ok(played)) => {
                    let mut performance = self.summariser.performance(
                        played,
                        &self.exam.tests.problems,
                        opened,
                        &redactor,
                    );
                    let is_preludes = |note: &mut String| self.is_about_prelude(note, &file);
                    performance.prelude_notes =
                        performance.notes.extract_if(.., is_preludes).collect();
                    performance.notes.extend(unused_include);
                    Ok(performance)
                }
                (None, Err(error)) => {
                    let notes = [&opened.notes(), unused_include.as_slice()].concat();
                    Err(untested(&error, &redactor, &notes))
                }
            };
        Ok(Evidence { file, sha256, test })
    }
}

/// Records why a student's bot could not be tested, followed by the `notes` on the submission.
fn untested(error: &Error, redactor: &Redactor, notes: &[String]) -> Untested {
    let plain = |message: &str| [&[redactor.apply(message)], notes].concat().join("; ");
    Untested {
        reason: plain(error.reason()),
        in_full: plain(&error.describe(advice)),
        no_mark: None,
    }
}

/// Returns `Ok(error)` if the error concerns only one student's submission. A system error or an
/// interruption is returned as `Err`, which ends the whole run.
fn blame_student(error: Error) -> Result<Error> {
    match error.kind() {
        ErrorKind::System | ErrorKind::Stopped => Err(error),
        _ => Ok(error),
    }
}

/// Returns a "no mark" result if any of the bot's `failures` may not be the student's fault.
/// `unreadable` is a file name from the student's zip whose encoding had to be guessed.
fn without_mark(
    failures: &[Error],
    unreadable: Option<String>,
    harness: &Harness,
    redactor: &Redactor,
) -> Option<Untested> {
    let (cause, details) = if let Some((name, failure)) = unreadable.zip(failures.first()) {
        let details = format!("One file name was read as {name}. The bot's error was: {failure}");
        (UNREADABLE_NAMES.to_owned(), details)
    } else {
        failures.iter().find_map(|it| Some((trouble::cause(it, harness)?, it.to_string())))?
    };
    let reason = redactor.apply(&format!("no mark: {cause}"));
    let in_full = format!("{reason}\n\n{}", redactor.apply(&details));
    Some(Untested { reason, in_full, no_mark: Some(cause) })
}

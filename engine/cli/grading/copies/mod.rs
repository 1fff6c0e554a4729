//! Finds submissions that may be copies of each other, by comparing their source code and the moves
//! that their bots choose.

mod choices;
mod normal;
pub(super) mod probe;
mod source;
mod words;

use std::collections::BTreeMap;

use reversi_rules::Game;

use crate::class::Opened;
use source::SubmissionCode;

/// The maximum number of similar submissions that are reported for any one submission.
const MAX_SIMILAR: usize = 10;

/// The features of a submission that the check for copying compares.
#[derive(Default)]
pub(crate) struct Fingerprint {
    source: SubmissionCode,
    /// The board of the test positions, and the bot's move in each position.
    choices: Option<(Game, Vec<i8>)>,
}

/// The indices of two similar submissions, and a description of the similarity.
type Similarity = (usize, usize, String);

impl Fingerprint {
    pub(super) fn new(opened: &Opened, files: &[String], choices: Option<(Game, Vec<i8>)>) -> Self {
        let source = SubmissionCode::read(files.iter().map(|name| (name, opened.file(name))));
        Self { source, choices }
    }

    /// Whether the submission is the starter code, unchanged apart from comments and layout.
    pub(super) fn is_starter(&self, starters: &[Self]) -> bool {
        self.source.is_among(&starters.iter().map(|starter| &starter.source).collect::<Vec<_>>())
    }
}

/// For each submission, returns the index of every similar submission and a description of the
/// similarity.
pub(super) fn find(class: &[&Fingerprint], starters: &[Fingerprint]) -> Vec<Vec<(usize, String)>> {
    let sources: Vec<_> = class.iter().map(|it| &it.source).collect();
    let index = source::Index::new(&sources, starters.iter().map(|it| &it.source));
    let mut found = vec![BTreeMap::<_, Vec<_>>::new(); class.len()];
    let mut add = |(one, other, evidence): Similarity| {
        if found[one].len() < MAX_SIMILAR || found[one].contains_key(&other) {
            found[one].entry(other).or_default().push(evidence);
        }
    };
    (0..class.len()).flat_map(|one| index.like(one).take(MAX_SIMILAR)).for_each(&mut add);

    for &game in Game::ALL {
        let choices_of =
            |it: &Fingerprint| it.choices.clone().filter(|it| it.0 == game).map(|it| it.1);
        let given: Vec<_> = starters.iter().filter_map(choices_of).collect();
        let made: Vec<_> = class.iter().map(|it| choices_of(it).unwrap_or_default()).collect();
        choices::alike(&made, &given, &index).into_iter().for_each(&mut add);
    }
    let joined = |(other, evidence): (usize, Vec<String>)| (other, evidence.join(", and "));
    found.into_iter().map(|others| others.into_iter().map(joined).collect()).collect()
}

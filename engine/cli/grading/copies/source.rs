//! Finds students' sources that are the same apart from names, comments, layout and the disguises
//! that [`normal`] removes.
//!
//! A source is reduced to a set of *passages*. A passage is a run of 8 consecutive words of the
//! normal form, in which each name is replaced by the index of its first occurrence in that run. So
//! renaming variables or reordering functions hardly changes the set.
//!
//! A passage ignores the values of constants, so changing a weight or a depth hides nothing. But
//! the same rare weights are evidence too. So a run with a constant also gives a *literal* passage,
//! which keeps the values. Literal passages only count towards the unusual passages that two
//! submissions share, and so they can never lower a share.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use reversi::bot::languages;
use reversi::system::files::{self, SOURCE_LIMIT};
use reversi_text::tokens::{self, Syntax};

use super::words::{self, Word};
use super::{Similarity, normal};

const PASSAGE_WORDS: usize = 8;
/// The most runs of words that are read from one submission.
const MAX_RUNS: usize = 10_000;

/// A submission needs this many passages of its own, about ten lines of code, to be reported as a
/// copy. Passages from the starter code or shared by most of the class do not count.
const MIN_OWN: usize = 80;
/// To be reported, two submissions must share at least these fractions of the shorter submission's
/// own passages and of its unusual passages.
const MIN_OWN_SHARE: f64 = 0.87;
const MIN_UNUSUAL_SHARE: f64 = 0.5;
/// The two submissions must also share this many unusual passages, including literal ones.
const MIN_UNUSUAL: usize = 20;
/// Sharing this many unusual passages is too little to report by itself, but counts as supporting
/// evidence when two bots also play the same moves.
const TRACES: usize = 6;

#[derive(Clone, Copy)]
struct Passage {
    hash: u64,
    is_literal: bool,
    file: u32,
    line: u32,
}

#[derive(Default)]
pub(super) struct SubmissionCode {
    files: Vec<String>,
    /// The passages of all files in order, without duplicates.
    passages: Vec<Passage>,
    /// How many runs of words the passages were made from.
    runs: usize,
    /// For each file, a hash of its exact tokens, which ignores only comments and whitespace.
    texts: Vec<u64>,
}

impl SubmissionCode {
    /// Reads and tokenises a submission's files, which are given as pairs of display name and path.
    pub(super) fn read<'a>(files: impl Iterator<Item = (&'a String, PathBuf)>) -> Self {
        let mut source = Self::default();
        for (name, path) in files {
            let Some(language) = languages::of_file(&path) else { continue };
            let code = (language.code)(files::read_text(&path, SOURCE_LIMIT).unwrap_or_default());
            // Java and C++ are tokenised as JavaScript, whose comments and strings look the same.
            source.add(name, &code, language.script_syntax().unwrap_or(Syntax::JavaScript));
        }
        let mut seen = HashSet::new();
        source.passages.retain(|passage| seen.insert(passage.hash));
        source.passages.shrink_to_fit();
        source
    }

    fn add(&mut self, name: &str, code: &str, syntax: Syntax) {
        let code = &code[..code.floor_char_boundary(1 << 20)];
        let line_ends: Vec<_> = code.match_indices('\n').map(|(at, _)| at).collect();
        let tokens = tokens::of(code, syntax);
        let mut text = DefaultHasher::new();
        for token in &tokens {
            token.text.hash(&mut text);
        }
        self.texts.push(text.finish());
        let words = normal::form(&words::of(code, &tokens, syntax), syntax);
        for run in words.windows(PASSAGE_WORDS).take(MAX_RUNS - self.runs) {
            let file = self.files.len() as u32;
            let line = 1 + line_ends.partition_point(|&end| end < run[0].start) as u32;
            let passage =
                |is_literal| Passage { hash: hash(run, is_literal), is_literal, file, line };
            self.passages.push(passage(false));
            self.passages.extend(run.iter().any(is_constant).then(|| passage(true)));
            self.runs += 1;
        }
        self.files.push(name.to_owned());
    }

    /// Whether every file of this submission equals a starter file, apart from comments and
    /// whitespace.
    pub(super) fn is_among(&self, starters: &[&Self]) -> bool {
        let is_given = |text| starters.iter().any(|starter| starter.texts.contains(text));
        !self.texts.is_empty() && self.texts.iter().all(is_given)
    }

    fn place(&self, passage: Passage) -> String {
        format!("line {} of {}", passage.line, self.files[passage.file as usize])
    }
}

/// Whether the word is a number other than 0 and 1, which belong to a program's structure.
fn is_constant(word: &Word) -> bool {
    word.is_number() && !["0", "1"].contains(&word.text)
}

fn hash(run: &[Word], is_literal: bool) -> u64 {
    let mut hasher = DefaultHasher::new();
    for word in run {
        if word.is_name() {
            run.iter().position(|other| other.text == word.text).hash(&mut hasher);
        } else if is_constant(word) && !is_literal {
            "constant".hash(&mut hasher);
        } else {
            word.text.hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// An index from each passage to the submissions that contain it.
pub(super) struct Index<'a> {
    sources: &'a [&'a SubmissionCode],
    /// Sorted pairs of a passage's hash and the index of a submission that contains the passage.
    /// Passages from the starter code or shared by most of the class are left out. The remaining
    /// passages count as a submission's *own*.
    holders: Vec<(u64, u32)>,
    /// For each submission, the number of its own passages, and how many of those are unusual.
    sizes: Vec<PassageCount>,
    /// A passage is *unusual* if at most this many submissions contain it.
    pub(super) few: usize,
}

#[derive(Clone, Copy, Default)]
struct PassageCount {
    own: usize,
    unusual: usize,
    /// The unusual literal passages, which the other two counts leave out.
    literal: usize,
}

impl PassageCount {
    fn add(&mut self, is_literal: bool, is_unusual: bool) {
        if is_literal {
            self.literal += usize::from(is_unusual);
        } else {
            self.own += 1;
            self.unusual += usize::from(is_unusual);
        }
    }
}

impl<'a> Index<'a> {
    pub(super) fn new(
        sources: &'a [&'a SubmissionCode],
        starters: impl Iterator<Item = &'a SubmissionCode>,
    ) -> Self {
        let few = (sources.len() / 30).clamp(4, 12);
        let given: HashSet<_> = starters.flat_map(|it| &it.passages).map(|it| it.hash).collect();
        let mut all = Vec::new();
        for (holder, source) in (0..).zip(sources) {
            let passages = source.passages.iter().filter(|it| !given.contains(&it.hash));
            all.extend(passages.map(|it| (it.hash, holder, it.is_literal)));
        }
        all.sort_unstable();

        let most = (sources.iter().filter(|it| !it.passages.is_empty()).count() / 2).max(2);
        let (mut holders, mut sizes) = (Vec::new(), vec![PassageCount::default(); sources.len()]);
        for group in all.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() <= most) {
            for &(_, holder, is_literal) in group {
                sizes[holder as usize].add(is_literal, group.len() <= few);
            }
            // A passage that only one submission contains is counted above, but needs no index
            // entry.
            holders.extend(group.iter().filter(|_| group.len() > 1).map(|it| (it.0, it.1)));
        }
        Self { sources, holders, sizes, few }
    }

    pub(super) fn is_substantial(&self, source: usize) -> bool {
        self.sizes[source].own >= MIN_OWN
    }

    /// Whether two submissions share enough code to support a suspicion that comes from their play.
    pub(super) fn have_traces(&self, [one, other]: [usize; 2]) -> bool {
        let mut shared = PassageCount::default();
        for &passage in &self.sources[one].passages {
            let holders = self.holders_of(passage);
            if holders.iter().any(|&(_, holder)| holder as usize == other) {
                shared.add(passage.is_literal, holders.len() <= self.few);
            }
        }
        shared.own >= MIN_OWN && shared.unusual + shared.literal >= TRACES
    }

    fn holders_of(&self, passage: Passage) -> &[(u64, u32)] {
        let rest = &self.holders[self.holders.partition_point(|it| it.0 < passage.hash)..];
        &rest[..rest.partition_point(|it| it.0 == passage.hash)]
    }

    /// Lists the other submissions whose code looks copied from or by submission number `one`.
    pub(super) fn like(&self, one: usize) -> impl Iterator<Item = Similarity> {
        let mut shared = vec![PassageCount::default(); self.sources.len()];
        let mut first_unusual = BTreeMap::new();
        for &passage in &self.sources[one].passages {
            let holders = self.holders_of(passage);
            for &(_, other) in holders {
                shared[other as usize].add(passage.is_literal, holders.len() <= self.few);
                if holders.len() <= self.few {
                    first_unusual.entry(other as usize).or_insert(passage);
                }
            }
        }
        let others = shared.into_iter().enumerate().filter(move |&(other, _)| other != one);
        others.filter_map(move |(other, shared)| {
            let evidence =
                self.evidence([one, other], shared, first_unusual.get(&other).copied())?;
            Some((one, other, evidence))
        })
    }

    fn evidence(
        &self,
        pair: [usize; 2],
        shared: PassageCount,
        first: Option<Passage>,
    ) -> Option<String> {
        let [one, other] = pair.map(|source| self.sizes[source]);
        if shared.own < MIN_OWN {
            return None;
        }
        // Identical code is reported even if none of it is unusual. This catches a solution that
        // was passed round so many students that its passages count as common.
        if shared.own == one.own && shared.own == other.own {
            return Some(
                "the same code, apart from names, constants, layout and small rewrites".into(),
            );
        }
        let own_share = shared.own as f64 / one.own.min(other.own) as f64;
        let unusual_share = shared.unusual as f64 / one.unusual.min(other.unusual) as f64;
        if shared.unusual + shared.literal < MIN_UNUSUAL
            || own_share < MIN_OWN_SHARE
            || unusual_share < MIN_UNUSUAL_SHARE
        {
            return None;
        }
        let ([one, other], first) = (pair.map(|source| self.sources[source]), first?);
        let twin = other.passages.iter().find(|passage| passage.hash == first.hash)?;
        Some(format!(
            "{:.0}% of the shorter submission's own code, for example at {} and their {}",
            (100.0 * own_share).floor(),
            one.place(first),
            other.place(*twin)
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hashes(code: &str, is_literal: bool) -> Vec<u64> {
        let mut source = SubmissionCode::default();
        source.add("bot.py", code, Syntax::Python);
        source.passages.iter().filter(|it| it.is_literal == is_literal).map(|it| it.hash).collect()
    }

    #[test]
    fn only_literal_passages_tell_constants_apart() {
        let original = "total = 25 * corners(b) - 0.5 * edges(b) + 1";
        let retuned = "worth = 30 * corners(b) - 3 * edges(b) + 1";
        assert_eq!(hashes(original, false), hashes(retuned, false));
        assert_ne!(hashes(original, true), hashes(retuned, true));
        assert_ne!(hashes(original, false), hashes(&original.replace("+ 1", "+ 0"), false));
    }
}

//! Finds students' sources that are the same apart from names, comments and layout.
//!
//! A source is reduced to a set of *passages*. A passage is a run of 8 consecutive tokens, in which
//! each identifier is replaced by the index of its first occurrence in that run. So renaming
//! variables or reordering functions hardly changes the set.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use reversi::bot::languages;
use reversi::system::files::{self, SOURCE_LIMIT};
use reversi_text::tokens::{self, Syntax, Token};

use super::Similarity;

const PASSAGE_TOKENS: usize = 8;
/// The most passages of one submission that are compared.
const MAX_PASSAGES: usize = 10_000;
/// Punctuation that is ignored, because code formatters add and remove it.
const LAYOUT: [&str; 6] = ["(", ")", "{", "}", ",", ";"];

/// A submission needs this many passages of its own, about ten lines of code, to be reported as a
/// copy. Passages from the starter code or shared by most of the class do not count.
const MIN_OWN: usize = 80;
/// To be reported, two submissions must share at least these fractions of the shorter submission's
/// own passages and of its unusual passages.
const MIN_OWN_SHARE: f64 = 0.8;
const MIN_UNUSUAL_SHARE: f64 = 0.5;
const MIN_UNUSUAL: usize = 16;
/// Sharing this many unusual passages is too little to report by itself, but counts as supporting
/// evidence when two bots also play the same moves.
const TRACES: usize = 4;

#[derive(Clone, Copy)]
struct Passage {
    hash: u64,
    file: u32,
    line: u32,
}

#[derive(Default)]
pub(super) struct SubmissionCode {
    files: Vec<String>,
    /// The passages of all files in order, without duplicates.
    passages: Vec<Passage>,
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
            source.add(name, &code, language.syntax.unwrap_or(Syntax::JavaScript));
        }
        let mut seen = HashSet::new();
        source.passages.retain(|passage| seen.insert(passage.hash));
        source.passages.shrink_to_fit();
        source
    }

    fn add(&mut self, name: &str, code: &str, syntax: Syntax) {
        let code = &code[..code.floor_char_boundary(1 << 20)];
        let line_ends: Vec<_> = code.match_indices('\n').map(|(at, _)| at).collect();
        let mut tokens = tokens::of(code, syntax);
        let mut text = DefaultHasher::new();
        for token in &tokens {
            token.text.hash(&mut text);
        }
        self.texts.push(text.finish());
        tokens.retain(|token| !token.is_string() && !LAYOUT.contains(&token.text));
        let passage = |run: &[Token]| Passage {
            hash: hash(run),
            file: self.files.len() as u32,
            line: 1 + line_ends.partition_point(|&end| end < run[0].start) as u32,
        };
        let room = MAX_PASSAGES - self.passages.len();
        let passages: Vec<_> = tokens.windows(PASSAGE_TOKENS).take(room).map(passage).collect();
        self.passages.extend(passages);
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

fn hash(run: &[Token]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for token in run {
        if token.text.starts_with(|it: char| it.is_alphabetic() || it == '_' || it == '$') {
            run.iter().position(|other| other.text == token.text).hash(&mut hasher);
        } else {
            token.text.hash(&mut hasher);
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
}

impl PassageCount {
    fn add(&mut self, is_unusual: bool) {
        self.own += 1;
        self.unusual += usize::from(is_unusual);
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
            let hashes = source.passages.iter().map(|passage| passage.hash);
            all.extend(hashes.filter(|it| !given.contains(it)).map(|hash| (hash, holder)));
        }
        all.sort_unstable();

        let most = (sources.iter().filter(|it| !it.passages.is_empty()).count() / 2).max(2);
        let (mut holders, mut sizes) = (Vec::new(), vec![PassageCount::default(); sources.len()]);
        for group in all.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() <= most) {
            for &(_, holder) in group {
                sizes[holder as usize].add(group.len() <= few);
            }
            // A passage that only one submission contains is counted above, but needs no index
            // entry.
            holders.extend(group.iter().filter(|_| group.len() > 1));
        }
        Self { sources, holders, sizes, few }
    }

    pub(super) fn is_substantial(&self, source: usize) -> bool {
        self.sizes[source].own >= MIN_OWN
    }

    /// Whether two submissions share enough code to support a suspicion that comes from their play.
    pub(super) fn have_traces(&self, [one, other]: [usize; 2]) -> bool {
        let mut shared = PassageCount::default();
        for holders in self.sources[one].passages.iter().map(|&it| self.holders_of(it)) {
            if holders.iter().any(|&(_, holder)| holder as usize == other) {
                shared.add(holders.len() <= self.few);
            }
        }
        shared.own >= MIN_OWN && shared.unusual >= TRACES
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
                shared[other as usize].add(holders.len() <= self.few);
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
            return Some("the same code, apart from names, comments and layout".into());
        }
        let own_share = shared.own as f64 / one.own.min(other.own) as f64;
        let unusual_share = shared.unusual as f64 / one.unusual.min(other.unusual) as f64;
        if shared.unusual < MIN_UNUSUAL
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

//! Sources that are the same apart from names, comments and layout.
//!
//! A source is the set of its *passages*: runs of a few tokens, in which each name is replaced by
//! where it first stands in that run. So neither renaming nor moving code about changes the set.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use reversi::bot::languages;
use reversi::system::files::{self, SOURCE_LIMIT};
use reversi_text::tokens::{self, Syntax, Token};

use super::Likeness;

const PASSAGE_TOKENS: usize = 8;
/// The most of one submission that are compared.
const MAX_PASSAGES: usize = 10_000;
/// What formatters add and remove.
const LAYOUT: [&str; 6] = ["(", ")", "{", "}", ",", ";"];

/// A submission with fewer passages of its own, about ten lines' worth, is like no other.
const MIN_OWN: usize = 80;
/// A pair shares this much of the smaller one's own passages, and of its unusual ones.
const MIN_OWN_SHARE: f64 = 0.8;
const MIN_UNUSUAL_SHARE: f64 = 0.5;
const MIN_UNUSUAL: usize = 16;
/// This many unusual passages prove nothing, but bear out a likeness in play.
const TRACES: usize = 4;

#[derive(Clone, Copy)]
struct Passage {
    hash: u64,
    file: u32,
    line: u32,
}

#[derive(Default)]
pub(super) struct Source {
    files: Vec<String>,
    /// In the files' order, and each only once.
    passages: Vec<Passage>,
    /// For each file, a hash of all of its tokens as they are written.
    texts: Vec<u64>,
}

impl Source {
    /// That of these files, each with its name.
    pub(super) fn read<'a>(files: impl Iterator<Item = (&'a String, PathBuf)>) -> Self {
        let mut source = Self::default();
        for (name, path) in files {
            let Some(language) = languages::of_file(&path) else { continue };
            let code = (language.code)(files::read_text(&path, SOURCE_LIMIT).unwrap_or_default());
            // Java and C++ have JavaScript's comments and strings.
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

    /// Whether each of its files is one of the starters', apart from comments and layout.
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

/// Who has which passage.
pub(super) struct Index<'a> {
    sources: &'a [&'a Source],
    /// Each passage's hash with each of its holders, in order. What a starter or most of the class
    /// has is left out, so the rest is their holders' *own*.
    holders: Vec<(u64, u32)>,
    /// For each source, how many of its passages are its own, and how many of those are unusual.
    sizes: Vec<PassageCount>,
    /// What no more than this many of the class share is unusual.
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
        sources: &'a [&'a Source],
        starters: impl Iterator<Item = &'a Source>,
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
            // What nobody shares is only counted.
            holders.extend(group.iter().filter(|_| group.len() > 1));
        }
        Self { sources, holders, sizes, few }
    }

    pub(super) fn is_substantial(&self, source: usize) -> bool {
        self.sizes[source].own >= MIN_OWN
    }

    /// Whether two sources share some code of their own, and a little that is unusual.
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

    /// The sources that are like this one.
    pub(super) fn like(&self, one: usize) -> impl Iterator<Item = Likeness> {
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
        // This finds a copy that went round more than a few.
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
            "{:.0}% of the shorter one's own code, as at {} and their {}",
            (100.0 * own_share).floor(),
            one.place(first),
            other.place(*twin)
        ))
    }
}

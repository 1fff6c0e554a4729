//! Works out where a slow bot is stuck, from samples of its stack.
//!
//! A call that is missing from any sample has returned, so it was only a helper. The lines on which
//! the other calls are seen show which loop does not end.

use std::ops::RangeInclusive;

use reversi_text::outline::{Loop, Outline};

/// The line that a sample has for a function that is not in the bot's file.
const ELSEWHERE: u32 = 0;

/// Where the functions and the loops of a bot's file lie.
pub struct Layout {
    functions: Vec<RangeInclusive<u32>>,
    loops: Vec<Loop>,
}

impl From<Outline<'_>> for Layout {
    fn from(Outline { functions, loops, .. }: Outline) -> Self {
        Self { functions: functions.into_iter().map(|it| it.lines).collect(), loops }
    }
}

impl Layout {
    /// The loops that hold all of `lines`, from the outermost.
    fn loops_around(&self, lines: &RangeInclusive<u32>) -> impl Iterator<Item = &Loop> {
        self.loops.iter().filter(|it| holds(&it.lines, lines))
    }

    /// The first loop that may be endless, and that the code on `line` leads to directly.
    fn endless_loop_after(&self, line: u32) -> Option<&Loop> {
        let function = self.functions.iter().rposition(|it| it.contains(&line));
        let lines = line..=line;
        let around = self.loops_around(&lines).filter(|it| !it.is_bounded).last();
        let is_in_reach = |it: &Loop| around.is_none_or(|around| holds(&around.lines, &it.lines));
        let mut later = self.loops.iter().filter(|it| *it.lines.start() >= line);
        later.find(|it| it.function == function && !it.is_bounded && is_in_reach(it))
    }
}

fn holds(outer: &RangeInclusive<u32>, inner: &RangeInclusive<u32>) -> bool {
    outer.contains(inner.start()) && outer.contains(inner.end())
}

/// What the samples of one move have in common.
pub struct Samples {
    /// The lines on which each call that has not returned was seen, from the outermost call.
    calls: Vec<RangeInclusive<u32>>,
    /// Whether any sample differed from the first.
    has_moved: bool,
    /// The depth and the line of the outermost recursive call that was seen.
    recursion: Option<(usize, u32)>,
}

impl Samples {
    /// `stack` has the line of each call, from the outermost.
    pub fn new(stack: &[u32]) -> Self {
        let calls = stack.iter().map(|&line| line..=line).collect();
        Self { calls, has_moved: false, recursion: first_recursive(stack) }
    }

    pub fn add(&mut self, stack: &[u32]) {
        self.recursion = self.recursion.into_iter().chain(first_recursive(stack)).min();
        let is_same = |&(seen, &line): &(&RangeInclusive<u32>, &u32)| *seen == (line..=line);
        let same = self.calls.iter().zip(stack).take_while(is_same).count();
        self.has_moved |= same < stack.len().max(self.calls.len());
        self.calls.truncate(stack.len().min(same + 1));
        if let Some((seen, &line)) = self.calls.get_mut(same).zip(stack.get(same)) {
            *seen = line.min(*seen.start())..=line.max(*seen.end());
        }
    }

    /// The line of the likeliest cause: a loop without a bound, then a search that is too deep,
    /// then any other loop.
    pub fn line(&self, layout: &Layout) -> Option<u32> {
        let own = || self.calls.iter().filter(|lines| *lines.start() != ELSEWHERE);
        let loops = || own().flat_map(|lines| layout.loops_around(lines));
        let first_line = |it: &Loop| *it.lines.start();
        let last = *own().next_back()?.start();
        // `QuickJS` updates a function's line only at some instructions, such as calls. So a loop
        // without any of them is seen at a line before the loop.
        let silent = layout.endless_loop_after(last).filter(|_| !self.has_moved);
        let endless = silent.or_else(|| loops().filter(|it| !it.is_bounded).last());
        let cause = endless.map(first_line).or(self.recursion.map(|(_, line)| line));
        cause.or_else(|| loops().last().map(first_line)).or(Some(last))
    }
}

/// The depth and the line of the outermost call that occurs again further down the stack.
fn first_recursive(stack: &[u32]) -> Option<(usize, u32)> {
    let mut calls = stack.iter().copied().enumerate();
    calls.find(|(depth, line)| *line != ELSEWHERE && stack[depth + 1..].contains(line))
}

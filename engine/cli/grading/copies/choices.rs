//! Bots that make the same unusual choices.

use std::collections::HashMap;

use super::Likeness;
use super::source::Index;

/// Twins differ in at most this many probes, as a nudged weight makes them.
const TWIN_DIFFERENCES: usize = 1;
/// Twins stand apart if every other bot differs from them in more than this many.
const NEIGHBOUR_DIFFERENCES: usize = 8;
/// The unusual choices that twins must share, if they share unusual code or else stand apart. Two
/// students may well hit on the same ideas and weights, but seldom in the same words too.
const MIN_UNUSUAL_WITH_CODE: usize = 8;
const MIN_UNUSUAL_ISOLATED: usize = 28;

/// Each pair in both orders. A choice is unusual unless a starter or most of the class makes it.
pub(super) fn alike(class: &[Vec<i8>], starters: &[Vec<i8>], sources: &Index) -> Vec<Likeness> {
    let mut makers = HashMap::<_, usize>::new();
    for choice in class.iter().flat_map(|choices| choices.iter().copied().enumerate()) {
        *makers.entry(choice).or_default() += 1;
    }
    let most = (class.iter().filter(|choices| !choices.is_empty()).count() / 2).max(2);
    let is_unusual = |probe: usize, choice: i8| {
        makers[&(probe, choice)] <= most && starters.iter().all(|it| it.get(probe) != Some(&choice))
    };
    let within = |differences| -> Vec<_> {
        class.iter().map(|own| near(own, class, differences, sources.few)).collect()
    };
    let (twins, neighbours) = (within(TWIN_DIFFERENCES), within(NEIGHBOUR_DIFFERENCES));
    // A few lines make a bot that many would think of alone, such as a greedy one.
    let is_isolated = |bot: usize| twins[bot] == neighbours[bot] && sources.is_substantial(bot);

    let mut found = Vec::new();
    for (one, own_twins) in twins.iter().enumerate() {
        for &other in own_twins.iter().filter(|&&it| it != one && twins[it].contains(&one)) {
            let pairs = class[one].iter().zip(&class[other]).enumerate();
            let same: Vec<_> = pairs.filter(|(_, (a, b))| a == b).collect();
            let unusual =
                same.iter().filter(|(probe, (choice, _))| is_unusual(*probe, **choice)).count();
            if (unusual >= MIN_UNUSUAL_WITH_CODE && sources.have_traces([one, other]))
                || (unusual >= MIN_UNUSUAL_ISOLATED && is_isolated(one) && is_isolated(other))
            {
                let (same, all) = (same.len(), class[one].len());
                let evidence = format!(
                    "the same move in {same} of {all} test positions, including {unusual} moves \
                     that most of the class did not choose"
                );
                found.push((one, other, evidence));
            }
        }
    }
    found
}

/// The bots that play as this one does but for some differences, unless they are more than a few.
fn near(own: &[i8], class: &[Vec<i8>], differences: usize, few: usize) -> Vec<usize> {
    let is_near = |other: &[i8]| {
        other.len() == own.len()
            && own.iter().zip(other).filter(|(a, b)| a != b).nth(differences).is_none()
    };
    let near: Vec<_> =
        (0..class.len()).filter(|&other| is_near(&class[other])).take(few + 1).collect();
    if near.len() > few { Vec::new() } else { near }
}

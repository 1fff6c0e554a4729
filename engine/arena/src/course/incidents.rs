//! Keeps one example of each way in which a tested bot has failed.

use crate::judge::{Incident, PlayedGame};
use crate::schedule::Fixture;

/// The tested bot's first incident of each kind, such as a crash or a timeout.
#[derive(Debug, Default)]
pub struct FirstIncidents(Vec<(Fixture, Incident)>);

impl FirstIncidents {
    /// Keeps those of a game's incidents that are the tested bot's, and are of a new kind.
    pub(super) fn note(&mut self, fixture: Fixture, played: &PlayedGame) {
        for incident in played.incidents_of(fixture.first_side()) {
            if self.0.iter().all(|(_, known)| known.failure.end != incident.failure.end) {
                self.0.push((fixture, incident.clone()));
            }
        }
    }

    /// Each incident with its game, in the order in which they happened.
    pub fn all(&self) -> impl Iterator<Item = (Fixture, &Incident)> {
        self.0.iter().map(|(fixture, incident)| (*fixture, incident))
    }
}

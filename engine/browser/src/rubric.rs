//! The rubric that the site was made with, if it has one.

use std::sync::LazyLock;

use reversi_api::site_rubric::SiteRubric;

use crate::page::{self, Message};

/// The site's rubric. It is downloaded when it is first needed.
pub fn of_site() -> Option<&'static SiteRubric> {
    static RUBRIC: LazyLock<Option<SiteRubric>> = LazyLock::new(|| page::ask(&Message::Rubric));
    RUBRIC.as_ref()
}

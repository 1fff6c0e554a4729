//! The sandbox's hold on files, through Landlock.

use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, RulesetStatus,
    path_beneath_rules,
};

/// The first version that also covers truncation. An older kernel enforces what it can.
const VERSION: ABI = ABI::V3;

/// Allows reading `readable`, writing in the current folder, and nothing else.
pub fn restrict(readable: &[PathBuf], gaps: &mut Vec<String>) {
    if !matches!(
        enforce(readable),
        Ok(RulesetStatus::FullyEnforced | RulesetStatus::PartiallyEnforced)
    ) {
        gaps.push("reading and writing your files (that takes Landlock, in Linux 5.13)".into());
    }
}

fn enforce(readable: &[PathBuf]) -> Result<RulesetStatus, RulesetError> {
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules([".", "/dev/null"], AccessFs::from_all(VERSION)))?
        .restrict_self()?;
    Ok(status.ruleset)
}

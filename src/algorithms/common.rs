//! The words that several algorithms share.

use crate::protocol::{Class, Kind, KindSpec, Label, Role, Rule};

pub const ELECTION: Kind = Kind::new(0, Class::Request);
pub const COORDINATOR: Kind = Kind::new(2, Class::Announcement);
pub const ELECTION_SPEC: KindSpec = KindSpec::translated(ELECTION, "election");
pub const COORDINATOR_SPEC: KindSpec = KindSpec::translated(COORDINATOR, "coordinator");

pub const ELECTING: Role = Role::Busy(0);
pub const ELECTING_LABEL: Label = Label::translated("electing");

pub const BOOT: &Rule = &Rule::new("boot");
pub const NOTICE: &Rule = &Rule::new("notice").starting();
pub const IGNORE_NOTICE: &Rule = &Rule::new("ignore-notice");
pub const RECOVER: &Rule = &Rule::new("recover").starting();
pub const RETRY: &Rule = &Rule::new("retry").starting();
pub const RELAY: &Rule = &Rule::new("relay").askable();
pub const LAP_DONE: &Rule = &Rule::new("lap-done").askable();

/// What is done to a process from outside.
pub const FAULT_RULES: [&Rule; 3] = [NOTICE, IGNORE_NOTICE, RECOVER];

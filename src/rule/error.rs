//! Why a rule is refused.

use crate::text::excerpt;

/// Why a rule string was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule '{text}': {problem}")]
pub struct RuleError {
    text: String,
    problem: Problem,
}

impl RuleError {
    /// Whether nothing is wrong but that no rule has the name.
    pub(super) fn is_missing(&self) -> bool {
        matches!(self.problem, Problem::Missing { .. })
    }
    pub(super) fn new(text: &str, problem: Problem) -> Self {
        Self { text: excerpt(text.trim()), problem }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("expected a rule such as B3/S23, or a name such as highlife")]
    Shape,
    #[error("unexpected {0:?}; expected a rule such as B3/S23")]
    Unexpected(char),
    #[error("a cell cannot have {count} of its {size} neighbours")]
    Count { count: u32, size: u32 },
    #[error("'{letter}' names no arrangement of {count} neighbours")]
    Letter { letter: char, count: u32 },
    #[error("MAP needs 86, 22 or 6 base64 characters")]
    Map,
    #[error("a one-dimensional rule's number must be even, and at most 254")]
    Wolfram,
    #[error("{0} rules are not supported")]
    Unsupported(&'static str),
    #[error("a rule has from 2 to 256 states")]
    States,
    #[error("no rule has this name")]
    Name,
    #[error("no rule has this name, and there is no {file} {places}{}", .nearest.as_ref().map(|name| format!("; did you mean {name}?")).unwrap_or_default())]
    Missing { file: String, places: String, nearest: Option<String> },
    #[error("{0}")]
    Invalid(&'static str),
    #[error("{0}")]
    Detail(String),
}

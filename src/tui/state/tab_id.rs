//! How a tab is known, by the app and by the threads that work for it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TabId(pub(super) u64);

impl TabId {
    /// The tab of the first pattern on the command line.
    pub const FIRST: Self = Self(0);
}

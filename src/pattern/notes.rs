//! What a pattern's file says about it.

use std::sync::Arc;

use crate::text::printable;

/// A pattern's name, author and comments. None holds a control character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    name: Option<String>,
    author: Option<String>,
    /// Shared, since a pattern is cloned freely and may have a million lines of them.
    comments: Arc<Vec<String>>,
}

impl Notes {
    /// An empty name or author is none. A comment of several lines becomes several comments.
    pub fn of(
        name: &str,
        author: &str,
        comments: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let mut notes = Self::default();
        notes.add_name(name);
        notes.add_author(author);
        for comment in comments {
            comment.as_ref().split('\n').for_each(|line| notes.add_comment(line));
        }
        notes
    }
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The notes as lines of a file, with these prefixes for the name, the author and a comment.
    pub fn lines(
        &self,
        [name, author, comment]: [&'static str; 3],
    ) -> impl Iterator<Item = String> {
        let fields = [(name, &self.name), (author, &self.author)];
        let fields = fields.into_iter().filter_map(|(prefix, text)| Some((prefix, text.as_ref()?)));
        let all = fields.chain(self.comments.iter().map(move |text| (comment, text)));
        all.map(|(prefix, text)| format!("{prefix}{text}").trim_end().to_owned())
    }

    /// A second name is kept as a comment.
    pub fn add_name(&mut self, text: &str) {
        Self::fill(&mut self.name, &mut self.comments, text);
    }

    /// A second author is kept as a comment.
    pub fn add_author(&mut self, text: &str) {
        Self::fill(&mut self.author, &mut self.comments, text);
    }

    pub fn add_comment(&mut self, text: &str) {
        Arc::make_mut(&mut self.comments).push(printable(text).trim_end().to_owned());
    }

    pub(super) fn rewrite_comments(&mut self, mut rewrite: impl FnMut(&str) -> String) {
        Arc::make_mut(&mut self.comments).iter_mut().for_each(|line| *line = rewrite(line));
    }

    fn fill(field: &mut Option<String>, comments: &mut Arc<Vec<String>>, text: &str) {
        match printable(text).trim() {
            "" => {}
            text if field.is_some() => Arc::make_mut(comments).push(text.to_owned()),
            text => *field = Some(text.to_owned()),
        }
    }
}

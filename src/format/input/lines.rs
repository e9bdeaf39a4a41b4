//! Numbered lines, whatever their line ends.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub raw: &'a str,
}

impl<'a> Line<'a> {
    /// The line without indentation, the `>` of a quoted message, or trailing space.
    pub fn text(&self) -> &'a str {
        self.raw.trim_start_matches(|c| is_blank(c) || c == '>').trim_end_matches(is_blank)
    }

    /// How many columns stand before [`Self::text`].
    pub fn indent(&self) -> usize {
        let margin = self.raw.chars().take_while(|&c| is_blank(c) || c == '>');
        margin.filter(|&c| c != '\u{feff}').count()
    }

    /// Whether it is no comment, and has more than spaces and separators.
    pub fn is_content(&self) -> bool {
        !self.is_comment() && self.text().contains(|c| !is_blank(c) && c != ',' && c != ';')
    }

    pub fn is_comment(&self) -> bool {
        self.text().starts_with(['#', '!'])
    }
}

/// Whether `c` is white space, a byte order mark or a zero-width space. The last two turn up in
/// pasted text and joined files.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'
}

/// A line's first word, such as `#N`, and the rest.
pub(crate) fn split_tag(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    /// All that has not been read yet.
    pub rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }

    pub fn first_text(&self) -> &'a str {
        self.clone().next().map_or("", |line| line.text())
    }

    /// Whether the first line starts with `prefix`, in either case.
    pub fn starts_with(&self, prefix: &str) -> bool {
        self.first_text().get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix))
    }

    /// The lines that are [content](Line::is_content).
    pub fn content(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        self.clone().filter(Line::is_content)
    }

    /// The first of those, unless it is a long way down.
    pub fn first_content(&self) -> Option<Line<'a>> {
        self.clone().take(100).find(Line::is_content)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (raw, rest) = self.rest.split_at(end);
        // CR CR LF is what a CRLF file becomes when Windows converts it a second time.
        self.rest = ["\n", "\r\n", "\r\r\n", "\r"]
            .iter()
            .find_map(|end| rest.strip_prefix(end))
            .unwrap_or(rest);
        self.number += 1;
        Some(Line { number: self.number, raw })
    }
}

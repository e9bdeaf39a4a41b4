//! The files that came before `.rule`: `NAME.table` or `NAME.tree`, with `NAME.colors` beside it.

pub(crate) const OLDER_EXTENSIONS: [&str; 2] = ["table", "tree"];

/// Converts such a file to the text of a `.rule` file. `@RULE` comes last, so that the table's lines
/// move down by only one.
pub(in crate::rule) fn as_rule_text(
    name: &str,
    extension: &str,
    text: &str,
    colours: &str,
) -> String {
    let values = colours.lines().filter_map(|line| {
        Some(format!("{}\n", line.split_once('=').filter(|_| !line.starts_with('#'))?.1))
    });
    format!(
        "@{}\n{text}\n@COLORS\n{}@RULE {name}\n",
        extension.to_uppercase(),
        String::from_iter(values)
    )
}

//! What lifelab can write and Golly cannot read back.

use std::path::Path;

use super::Format;
use super::kinds::has_extension;
use crate::pattern::Pattern;
use crate::rule::Family;

/// Why Golly could not open `pattern` as it is, in this format and in a file of this name.
pub(crate) fn obstacle_in_golly(
    pattern: &Pattern,
    format: Format,
    path: &Path,
) -> Option<&'static str> {
    let has_rule_file = pattern.rule.file_text().is_some();
    const LIMIT: i128 = 1 << 31;
    let bounds = pattern.bounds();
    let is_too_wide = bounds.is_some_and(|it| it.width.max(it.height) >= LIMIT);
    let is_too_far =
        bounds.is_some_and(|it| it.right().max(it.bottom()).max(-it.left).max(-it.top) > LIMIT);
    match format {
        Format::Macrocell if pattern.rule.table().is_some() && pattern.rule.alternates() => {
            Some("Golly cannot open a macrocell file in a rule with B0 and no S8; use .rle")
        }
        Format::Macrocell if matches!(pattern.rule.family, Family::Range(_)) => {
            Some("Golly cannot open a macrocell file in a rule of long range; use .rle")
        }
        Format::Macrocell if has_rule_file => Some(
            "Golly does not read the rule from a macrocell file, so it needs the .rule file too; use .rle",
        ),
        Format::Rle if has_rule_file && has_extension(path, &["gz"]) => Some(
            "Golly does not read the rule from a .gz file, so it needs the .rule file too; use .rle",
        ),
        Format::Rle if is_too_wide => {
            Some("Golly cannot open an RLE that spans 2^31 cells or more; use .mc")
        }
        Format::Rle if is_too_far => {
            Some("Golly misplaces an RLE whose position is past 2^31; use .mc")
        }
        Format::Life105 | Format::Life106 if is_too_far => {
            Some("Golly cannot open this format with coordinates past 2^31; use .mc")
        }
        _ => None,
    }
}

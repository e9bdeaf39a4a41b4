//! Objects and their counts, in columns.

use anyhow::Result;

use super::json::Seed;
use super::output;
use crate::analysis::Tally;
use crate::text::with_commas;

/// Each group follows a blank line. An object may have the seed of a soup that makes it.
pub(super) fn print_table(groups: &[Vec<(&Tally, Option<Seed>)>]) -> Result<()> {
    let width = |length: fn(&Tally) -> usize| {
        groups.iter().flatten().map(|(tally, _)| length(tally)).max().unwrap_or(0)
    };
    let count_width = width(|it| with_commas(it.count).len());
    let name_width = width(|it| it.name.map_or(0, |name| name.chars().count()));
    let (code_width, motion_width) =
        (width(|it| it.apgcode.len()).min(28), width(|it| it.motion_in_brief().len()));
    for (index, (tally, seed)) in groups.iter().flat_map(|group| group.iter().enumerate()) {
        let (count, name, code, motion) = (
            with_commas(tally.count),
            tally.name.unwrap_or_default(),
            &tally.apgcode,
            tally.motion_in_brief(),
        );
        let seed = seed.as_ref().map(|seed| format!("seed {seed}")).unwrap_or_default();
        let row = format!(
            "  {count:>count_width$}  {name:name_width$}  {code:code_width$}  {motion:motion_width$}  {seed}"
        );
        output::print(format_args!("{}{}", if index == 0 { "\n" } else { "" }, row.trim_end()))?;
    }
    Ok(())
}

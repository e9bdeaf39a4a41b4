//! Every form in which a pattern is recognised, in the order in which they are tried.
//!
//! Each has a test of whether it starts at a line, and a reader. Forms that announce themselves
//! come first, and those told only by their shape come last. `examples.rs` has samples of each.

pub(crate) mod apgcode;
mod dblife;
pub(super) mod life105;
pub(super) mod life106;
mod lists;
pub(super) mod macrocell;
mod mcell;
pub(super) mod pbm;
mod points;
pub(super) mod rle;
pub(super) mod rows;
mod state_rows;
mod xlife;

use super::error::{Cause, ReadError};
use super::input::draft::Draft;
use super::input::lines::Lines;
use super::kinds::{Format, Syntax};

/// Reads the lines of a form, comments included, and returns the format to write them back in.
type ReadForm = fn(Lines, &mut Draft) -> Result<Option<Format>, ReadError>;

pub(super) struct Form {
    /// What the examples call it.
    #[cfg_attr(not(test), expect(dead_code, reason = "it documents the table"))]
    pub name: &'static str,
    syntaxes: &'static [Syntax],
    /// Whether it starts at the first of these lines.
    opens: fn(&Lines) -> bool,
    /// Whether it is tried only under a rule of more than two states.
    needs_states: bool,
    pub read: ReadForm,
}

const fn form(
    name: &'static str,
    syntaxes: &'static [Syntax],
    opens: fn(&Lines) -> bool,
    read: ReadForm,
) -> Form {
    Form { name, syntaxes, opens, needs_states: false, read }
}

use Syntax::*;

#[rustfmt::skip]
pub(super) static FORMS: &[Form] = &[
    form("MCell", &[], |lines| lines.starts_with("#MCell"), mcell::read),
    form("Xlife blocks", &[], xlife::opens_blocks, xlife::refuse_blocks),
    form("3D", &[], |lines| lines.starts_with("3D version="), |_, _| Err(Cause::Malformed("three-dimensional patterns are not supported".to_owned()).into())),
    form("macrocell", &[Macrocell], |lines| lines.starts_with("[M2]"), macrocell::read),
    form("Life 1.05", &[Life105], life105::opens, life105::read),
    form("Life 1.06", &[Points], |lines| lines.starts_with("#Life 1.06"), life106::read),
    form("Xlife points", &[Points], xlife::opens_points, life106::read),
    form("RLE", &[Rle], rle::opens, rle::read),
    form("dblife", &[], dblife::opens, dblife::read),
    form("apgcode", &[Apgcode], |lines| apgcode::is_code(lines.first_text()), apgcode::read),
    form("PBM", &[Pbm], pbm::opens, pbm::read),
    form("brackets", &[Points, Rows], lists::opens, lists::read),
    form("points under a header", &[Points], points::opens_table, points::read_table),
    Form { needs_states: true, ..form("rows of states", &[Rows], state_rows::opens, state_rows::read) },
    form("picture under its size", &[], rows::opens_with_size, rows::read_with_size),
    form("points", &[Points], points::opens_list, points::read_list),
    form("picture", &[Rows], rows::opens, rows::read),
];

fn allowed(syntax: Option<Syntax>) -> impl DoubleEndedIterator<Item = &'static Form> {
    FORMS.iter().filter(move |form| syntax.is_none_or(|syntax| form.syntaxes.contains(&syntax)))
}

/// The first form that starts at the first of these lines.
pub(super) fn recognise(lines: &Lines, draft: &Draft) -> Option<&'static Form> {
    let has_states = draft.pattern.rule.states() > 2;
    allowed(draft.syntax).find(|form| (has_states || !form.needs_states) && (form.opens)(lines))
}

/// The plainest form of a syntax, whose reader can say what is wrong with a line that opens none.
pub(super) fn plainest(syntax: Syntax) -> &'static Form {
    allowed(Some(syntax)).next_back().expect("every syntax has a form")
}

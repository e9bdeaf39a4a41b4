//! A picture under a line or two that give its size, as programs that read with `scanf` want it.
//!
//! `10 10` or `11` could be a row of cells too. Such a line is the size only if it is not like the
//! rows below it, or if it counts them.

use super::read::{opens, read};
use super::survey::RowSurvey;
use crate::format::Format;
use crate::format::error::ReadError;
use crate::format::input::coordinates::parse_point;
use crate::format::input::draft::Draft;
use crate::format::input::lines::{Line, Lines};
use crate::format::loss::Loss;

/// Rows, columns and a number of generations, on one line or on a line each.
const MAX_NUMBERS: usize = 3;

struct SizeLines<'a> {
    numbers: Vec<usize>,
    last: Line<'a>,
    picture: Lines<'a>,
    is_true: bool,
}

/// The one to three numbers that a line consists of.
fn numbers_in(line: &Line) -> Option<Vec<usize>> {
    let words = line.text().split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|it| !it.is_empty());
    let number =
        |word: &str| word.parse().ok().filter(|_| word.starts_with(|c| ('1'..='9').contains(&c)));
    let numbers: Vec<usize> = words.take(MAX_NUMBERS + 1).map(number).collect::<Option<_>>()?;
    (line.text().starts_with(|c: char| c.is_ascii_digit() || c == '"')
        && (1..=MAX_NUMBERS).contains(&numbers.len()))
    .then_some(numbers)
}

/// How many cells the line would have as a row of this picture, if it could be one.
fn width_as_row(line: &Line, numbers: &[usize], picture: &RowSurvey) -> Option<usize> {
    let digits: String = numbers.iter().map(usize::to_string).collect();
    let is_spaced = picture.delimiter.is_some() || picture.gaps.least().is_some_and(|gap| gap > 0);
    let is_spaced_alike =
        if is_spaced { digits.len() == numbers.len() } else { numbers.len() == 1 };
    let is_binary = digits.bytes().all(|digit| digit <= b'1') && !line.text().contains(['x', '×']);
    let has_its_marks = picture.marks.has('1') || picture.marks.are_all_in("0 ");
    (is_binary && is_spaced_alike && has_its_marks).then_some(digits.len())
}

/// The first `count` lines as the size, if they can be that.
fn size_lines<'a>(lines: &Lines<'a>, count: usize) -> Option<SizeLines<'a>> {
    let leading = lines.content().take(count).map(|line| Some((line, numbers_in(&line)?)));
    let leading: Vec<(Line, Vec<usize>)> = leading.collect::<Option<_>>()?;
    let (last, _) = *leading.get(count - 1)?;
    let mut picture = lines.clone();
    picture.find(|line| line.number == last.number);
    let mut first_row = picture.clone();
    while !opens(&first_row) {
        first_row.next().filter(|line| line.text().is_empty() || line.is_comment())?;
    }

    let survey = RowSurvey::of(&picture);
    let (width, height) = (survey.widths.most()?, survey.rows);
    let numbers: Vec<usize> = leading.iter().flat_map(|(_, numbers)| numbers).copied().collect();
    let is_true = match numbers[..] {
        [side] => side == width || side == height,
        _ => numbers.contains(&width) && numbers.contains(&height),
    };
    let widths: Vec<usize> =
        leading.iter().filter_map(|(line, numbers)| width_as_row(line, numbers, &survey)).collect();
    let is_list_of_points = are_points(&picture);
    let is_live_row = |(_, numbers): &(Line, Vec<usize>)| numbers.iter().all(|&number| number == 1);
    let is_size = if leading.iter().all(is_live_row) && survey.marks.are_all_in("01 ") {
        false
    } else if is_true && !survey.widths.differ() {
        !widths.contains(&width) && (!is_list_of_points || picture.content().count() == height)
    } else {
        widths.is_empty() && !is_list_of_points
    };
    (is_size && numbers.len() <= MAX_NUMBERS).then_some(SizeLines {
        numbers,
        last,
        picture,
        is_true,
    })
}

fn are_points(lines: &Lines) -> bool {
    let is_point = |line: Line| parse_point(line.text()).is_ok();
    lines.first_content().is_some() && lines.content().take(100).all(is_point)
}

fn find<'a>(lines: &Lines<'a>) -> Option<SizeLines<'a>> {
    (1..=MAX_NUMBERS).rev().find_map(|count| size_lines(lines, count))
}

pub(crate) fn opens_with_size(lines: &Lines) -> bool {
    lines.clone().next().is_some_and(|line| numbers_in(&line).is_some()) && find(lines).is_some()
}

pub(crate) fn read_with_size(lines: Lines, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let Some(SizeLines { numbers, last, picture, is_true }) = find(&lines) else {
        return read(lines, draft);
    };
    for line in lines.take_while(|line| line.number < last.number) {
        draft.add_note(line.text()).map_err(|cause| cause.at(line.number))?;
    }
    draft.lose(Loss::Form("a size above the cells"));
    if are_points(&picture) {
        draft.warn_of_pairs();
    }
    let format = read(picture, draft)?;
    let Some(frame) = draft.pattern.layout.frame else { return Ok(format) };
    let counts = |side: i128| numbers.contains(&(side as usize));
    // Rows may be short, so their number alone can bear the size out.
    if !(is_true || (counts(frame.height) && numbers.iter().any(|&it| it as i128 >= frame.width))) {
        draft.warn(&format!(
            "line {} was read as the picture's size, though that is {} by {}; if it is a row, give --from grid",
            last.number, frame.width, frame.height
        ));
    }
    Ok(format)
}

//! Patterns: making them, their algebra, and their files and pictures.

use std::ffi::OsString;
use std::path::PathBuf;

use lifelab::files::{self, Opener};
use lifelab::format::{self, Format, Reading};
use lifelab::render::{ImageFormat, Renderer, Theme};
use lifelab::{Combine, Orientation, Point, Universe, analysis};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use crate::convert::{Area, Cell, Coordinate, Whole, area, bad_input, exact, listed, rect, warn};
use crate::rule::Rule;
use crate::waiting::{advance, options, run_inline_if_brief, run_interruptibly};

#[pyclass(frozen, eq, hash, module = "lifelab._native")]
#[derive(PartialEq, Hash)]
pub struct Pattern(pub lifelab::Pattern);

/// How to open a pattern. Python gives it as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Opening {
    rule: Option<String>,
    seed: Option<Whole<u64>>,
    density: Option<f64>,
    symmetry: Option<String>,
    folders: Vec<PathBuf>,
}

impl Opening {
    fn opener(self) -> PyResult<Opener> {
        let mut opener = self.folders.into_iter().fold(Opener::new(), Opener::rule_folder);
        if let Some(rule) = self.rule {
            opener = opener.rule(rule);
        }
        if let Some(Whole(seed)) = self.seed {
            opener = opener.seed(seed);
        }
        if let Some(density) = self.density {
            opener = opener.density(density);
        }
        if let Some(name) = self.symmetry {
            opener = opener.symmetry(name.parse().map_err(bad_input)?);
        }
        Ok(opener)
    }
}

/// How to draw a pattern. Python gives it as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Look {
    generations: Option<Whole<u128>>,
    step: Option<Whole<u128>>,
    cell_size: Option<Whole<u16>>,
    fit: Option<(Whole<usize>, Whole<usize>)>,
    theme: Option<String>,
    light: bool,
    follow: bool,
}

impl Look {
    fn renderer(self) -> PyResult<Renderer> {
        let mut renderer = Renderer::new().light(self.light).follow(self.follow);
        if let Some(name) = self.theme {
            let theme = Theme::find(&name)
                .ok_or_else(|| bad_input(format!("there is no theme {name:?}")))?;
            renderer = renderer.theme(theme);
        }
        if let Some(Whole(generations)) = self.generations {
            renderer = renderer.generations(generations);
        }
        if let Some(Whole(step)) = self.step {
            renderer = renderer.step(step);
        }
        if let Some(Whole(pixels)) = self.cell_size {
            renderer = renderer.cell_size(pixels);
        }
        if let Some((Whole(width), Whole(height))) = self.fit {
            renderer = renderer.fit(width, height);
        }
        Ok(renderer)
    }
}

impl Pattern {
    fn of_reading(py: Python<'_>, reading: Reading) -> PyResult<Self> {
        reading.warnings.iter().try_for_each(|message| warn(py, message))?;
        Ok(Self(reading.pattern))
    }

    fn transformed(&self, py: Python<'_>, turn: Orientation, shift: Point) -> PyResult<Self> {
        run_inline_if_brief(py, |options| self.0.transformed(turn, shift, options)).map(Self)
    }

    fn combined(&self, py: Python<'_>, other: &Self, how: Combine) -> PyResult<Self> {
        run_inline_if_brief(py, |options| self.0.combined(&other.0, how, options)).map(Self)
    }
}

#[pymethods]
impl Pattern {
    #[staticmethod]
    fn open(py: Python<'_>, source: OsString, opening: Opening) -> PyResult<Self> {
        let opener = opening.opener()?;
        Self::of_reading(
            py,
            run_interruptibly(py, options(0), |options| opener.open(&source, options))?,
        )
    }

    #[staticmethod]
    fn read(py: Python<'_>, text: &str, opening: Opening) -> PyResult<Self> {
        let opener = opening.opener()?;
        Self::of_reading(py, run_inline_if_brief(py, |options| opener.read_text(text, options))?)
    }

    #[staticmethod]
    fn from_states(cells: Vec<Cell>, rule: &Rule) -> PyResult<Self> {
        let checked = |(x, y, state): Cell| Ok(((x.0, y.0), Rule::check_state(&rule.0, state.0)?));
        let cells = cells.into_iter().map(checked).collect::<PyResult<Vec<_>>>()?;
        Ok(Self(lifelab::Pattern::from_states(cells, rule.0.clone())))
    }

    #[staticmethod]
    fn from_array(py: Python<'_>, states: &[u8], width: usize, rule: &Rule) -> PyResult<Self> {
        Rule::check_state(&rule.0, states.iter().copied().max().unwrap_or(0))?;
        Ok(Self(py.detach(|| lifelab::Pattern::from_array(states, width, rule.0.clone()))))
    }

    fn population<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        exact(py, self.0.population())
    }

    fn bounds(&self) -> Option<Area> {
        self.0.bounds().map(area)
    }

    fn extent(&self) -> Option<Area> {
        self.0.extent().map(area)
    }

    fn rule(&self) -> Rule {
        Rule(self.0.rule().clone())
    }

    fn generation(&self) -> u128 {
        self.0.generation()
    }

    fn notes(&self) -> (Option<&str>, Option<&str>, Vec<&str>) {
        (self.0.name(), self.0.author(), self.0.comments().collect())
    }

    fn state(&self, x: Coordinate, y: Coordinate) -> u8 {
        self.0.state((x.0, y.0))
    }

    fn cells(&self, py: Python<'_>) -> PyResult<Vec<(Coordinate, Coordinate)>> {
        let cells = py.detach(|| listed(self.0.cells().map(|at| (at, 1))))?;
        Ok(cells.into_iter().map(|(x, y, _)| (x, y)).collect())
    }

    fn states(&self, py: Python<'_>) -> PyResult<Vec<(Coordinate, Coordinate, u8)>> {
        py.detach(|| listed(self.0.states()))
    }

    fn to_array<'py>(&self, py: Python<'py>, area: Area) -> PyResult<Bound<'py, PyByteArray>> {
        let states = run_inline_if_brief(py, |options| self.0.to_array(rect(area), options))?;
        Ok(PyByteArray::new(py, &states))
    }

    fn with_rule(&self, rule: &Rule) -> Self {
        Self(self.0.clone().with_rule(rule.0.clone()))
    }

    fn with_generation(&self, generation: Whole<u128>) -> Self {
        Self(self.0.clone().with_generation(generation.0))
    }

    fn cropped(&self, area: Area) -> Self {
        Self(self.0.cropped(rect(area)))
    }

    fn shifted(&self, py: Python<'_>, dx: Coordinate, dy: Coordinate) -> PyResult<Self> {
        self.transformed(py, Orientation::IDENTITY, Point::new(dx.0, dy.0))
    }

    fn flipped_x(&self, py: Python<'_>) -> PyResult<Self> {
        self.transformed(py, Orientation::FLIP_X, Point::default())
    }

    fn flipped_y(&self, py: Python<'_>) -> PyResult<Self> {
        self.transformed(py, Orientation::FLIP_Y, Point::default())
    }

    fn rotated(&self, py: Python<'_>, quarter_turns: i32) -> PyResult<Self> {
        self.transformed(py, Orientation::clockwise(quarter_turns), Point::default())
    }

    fn __or__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Combine::Or)
    }

    fn __and__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Combine::And)
    }

    fn __xor__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Combine::Xor)
    }

    fn __sub__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Combine::Subtract)
    }

    fn advanced(&self, py: Python<'_>, generations: Whole<u128>) -> PyResult<Self> {
        let mut universe = Universe::with_options(&self.0, options(0));
        advance(py, &mut universe, generations.0)?;
        Ok(Self(universe.to_pattern()))
    }

    fn rewound(&self, py: Python<'_>, generations: Whole<u128>) -> PyResult<Self> {
        run_inline_if_brief(py, |options| analysis::rewind(&self.0, generations.0, options))
            .map(Self)
    }

    /// The pattern's text, in the format that files with this extension have.
    fn text(&self, py: Python<'_>, extension: &str) -> PyResult<String> {
        let format = Format::from_path(format!("pattern.{extension}"))
            .ok_or_else(|| bad_input(format!("there is no format {extension:?}")))?;
        let bytes = run_inline_if_brief(py, |options| {
            let mut bytes = Vec::new();
            format::write_with(&self.0, format, &mut bytes, options).map(|()| bytes)
        })?;
        Ok(String::from_utf8(bytes)?)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let losses =
            run_interruptibly(py, options(0), |options| files::save(&self.0, &path, options))?;
        losses.iter().try_for_each(|loss| warn(py, loss))
    }

    fn render(&self, py: Python<'_>, path: PathBuf, look: Look) -> PyResult<()> {
        let renderer = look.renderer()?;
        let rendered =
            run_interruptibly(py, options(0), |options| renderer.save(&self.0, &path, options))?;
        rendered.warnings.iter().try_for_each(|message| warn(py, message))
    }

    /// A GIF if it is to be a film, and otherwise a PNG.
    fn picture<'py>(
        &self,
        py: Python<'py>,
        is_film: bool,
        look: Look,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (renderer, mut bytes) = (look.renderer()?, Vec::new());
        let format = if is_film { ImageFormat::Gif } else { ImageFormat::Png };
        run_interruptibly(py, options(0), |options| {
            renderer.write(&self.0, format, &mut bytes, options)
        })?;
        Ok(PyBytes::new(py, &bytes))
    }
}

//! Everything that a person can ask for, and the keys that do it by default.
//!
//! Dispatch, the hints, the help screen, the palette and the manual's key table all read this.

use crate::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Down,
    Up,
    Right,
}

impl Direction {
    /// The way that goes `x` cells if this is left or right, and `y` if it is up or down.
    pub fn times(self, x: i128, y: i128) -> Point {
        match self {
            Self::Left => Point::new(-x, 0),
            Self::Down => Point::new(0, y),
            Self::Up => Point::new(0, -y),
            Self::Right => Point::new(x, 0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    TogglePause,
    Step,
    StepBack,
    Faster,
    Slower,
    FlatOut,
    PlayBackwards,
    Reset,
    GoToGeneration,
    StepSize,
    Timeline,
    ScrubBack,
    ScrubForward,
    ToStart,
    ToLatest,

    Move(Direction),
    Jump(Direction),
    Pan(Direction),
    ZoomIn,
    ZoomOut,
    Fit,
    Follow,
    FollowShip,
    FindActivity,
    GoToCell,
    Minimap,
    NextTheme,
    NextGraphics,
    Trails,
    Glide,

    Toggle,
    Pen,
    Eraser,
    Line,
    Rectangle,
    Mirror,
    MirrorAxis,
    Select,
    Reselect,
    SelectAll,
    Copy,
    Paste,
    Undo,
    Redo,
    Clear,
    NewSoup,

    Lift,
    Cut,
    Delete,
    Crop,
    Scatter,
    RotateRight,
    RotateLeft,
    FlipX,
    FlipY,

    Stamp,
    PhaseOn,
    PhaseBack,
    Forecast,
    ForecastDistance,

    Patterns,
    OpenFile,
    Rules,
    Edges,
    Save,
    SaveAs,
    Export,

    Notes,
    EditNotes,
    Identify,
    Labels,
    Census,
    Explain,

    Palette,
    Help,
    Cancel,
    Suspend,
    Quit,
}

/// When a key applies. Where the others have no use for a key, it means what it means `Always`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Context {
    Always,
    /// There is a selection, or something is being placed.
    Holding,
    Selecting,
    Placing,
}

impl Context {
    pub fn overlaps(self, other: Self) -> bool {
        let holds = |a: Self, b: Self| a == Self::Holding && b != Self::Always;
        self == other || holds(self, other) || holds(other, self)
    }
}

pub(crate) struct Group {
    pub title: &'static str,
    pub context: Context,
    pub rows: &'static [Row],
}

pub(crate) struct Row {
    pub action: Action,
    /// The action's name in the config file. These are a promise.
    pub name: &'static str,
    /// Set apart by spaces. An action with none is reached through the palette.
    pub keys: &'static str,
    /// Neighbouring rows with the same description share a line of the help.
    pub description: &'static str,
}

const fn row(
    action: Action,
    name: &'static str,
    keys: &'static str,
    description: &'static str,
) -> Row {
    Row { action, name, keys, description }
}

use Action::*;
use Direction::{Down, Left, Right, Up};

#[rustfmt::skip]
pub(crate) static GROUPS: &[Group] = &[
    Group { title: "Play", context: Context::Always, rows: &[
        row(TogglePause, "pause", "space", "Run or pause"),
        row(Step, "step", "n", "One generation forward"),
        row(StepBack, "step-back", "b", "One generation back"),
        row(Faster, "faster", "+ =", "Faster, slower"),
        row(Slower, "slower", "-", "Faster, slower"),
        row(FlatOut, "flat-out", "*", "Flat out, or normal"),
        row(Reset, "reset", "r", "Back to the start"),
        row(Patterns, "patterns", "p", "Pick a pattern"),
        row(NewSoup, "new-soup", "N", "New random soup"),
        row(Clear, "clear", "C", "Clear the board"),
        row(Rules, "rule", "R", "Change the rule"),
        row(Edges, "edges", "|", "Edges: grow, wrap, dead"),
    ]},
    Group { title: "Draw", context: Context::Always, rows: &[
        row(Move(Left), "cursor-left", "left h", "Move the cursor"),
        row(Move(Down), "cursor-down", "down j", "Move the cursor"),
        row(Move(Up), "cursor-up", "up k", "Move the cursor"),
        row(Move(Right), "cursor-right", "right l", "Move the cursor"),
        row(Jump(Left), "jump-left", "H shift-left", "Move it eight cells"),
        row(Jump(Down), "jump-down", "J shift-down", "Move it eight cells"),
        row(Jump(Up), "jump-up", "K shift-up", "Move it eight cells"),
        row(Jump(Right), "jump-right", "L shift-right", "Move it eight cells"),
        row(Toggle, "toggle", "enter", "Toggle, or put down"),
        row(Pen, "pen", "d", "Pen down or up"),
        row(Eraser, "eraser", "D", "Eraser down or up"),
        row(Line, "line", "/", "Draw a line"),
        row(Rectangle, "rectangle", "#", "Draw a rectangle"),
        row(Mirror, "mirror", "m", "Mirror what you draw"),
        row(MirrorAxis, "mirror-axis", "M", "Odd or even mirror"),
        row(Undo, "undo", "u", "Undo, redo"),
        row(Redo, "redo", "ctrl-r U", "Undo, redo"),
    ]},
    Group { title: "Look", context: Context::Always, rows: &[
        row(ZoomIn, "zoom-in", "]", "Zoom in, out"),
        row(ZoomOut, "zoom-out", "[", "Zoom in, out"),
        row(Fit, "fit", "f", "Fit the pattern"),
        row(Follow, "follow", "F", "Follow the pattern"),
        row(FollowShip, "follow-ship", "ctrl-f", "Follow the nearest ship"),
        row(FindActivity, "find-activity", "A", "Go to where it is busy"),
        row(Pan(Left), "pan-left", "ctrl-left alt-left home", "Pan the view"),
        row(Pan(Down), "pan-down", "ctrl-down alt-down pagedown", "Pan the view"),
        row(Pan(Up), "pan-up", "ctrl-up alt-up pageup", "Pan the view"),
        row(Pan(Right), "pan-right", "ctrl-right alt-right end", "Pan the view"),
        row(GoToCell, "go-to-cell", "G", "Go to a coordinate"),
        row(NextTheme, "theme", "T", "Next theme"),
        row(NextGraphics, "graphics", "ctrl-g", "Pixels, or other glyphs"),
        row(Trails, "trails", "", "Trails on or off"),
        row(Glide, "glide", "", "The camera glides, or jumps"),
        row(Minimap, "minimap", "", "The minimap on or off"),
    ]},
    Group { title: "Program", context: Context::Always, rows: &[
        row(Save, "save", "s ctrl-s", "Save"),
        row(SaveAs, "save-as", "S", "Save as"),
        row(OpenFile, "open", "o", "Open a file"),
        row(Export, "export", "E", "Export a PNG or GIF"),
        row(Palette, "palette", ":", "Find any action"),
        row(Help, "help", "? f1", "Help"),
        row(Cancel, "cancel", "esc", "Close or cancel"),
        row(Suspend, "suspend", "ctrl-z", "Suspend"),
        row(Quit, "quit", "q ctrl-c", "Quit"),
    ]},
    Group { title: "Learn", context: Context::Always, rows: &[
        row(Explain, "explain", "e", "Explain each cell's fate"),
        row(Labels, "labels", "w", "Label the objects"),
        row(Census, "census", "W", "Count the objects"),
        row(Identify, "identify", "I", "Identify the pattern"),
        row(Notes, "notes", "i", "The pattern's notes"),
        row(EditNotes, "edit-notes", "", "Edit its name, author and comments"),
    ]},
    Group { title: "Time", context: Context::Always, rows: &[
        row(GoToGeneration, "go-to-generation", "g", "Go to a generation"),
        row(StepSize, "step-size", "Z", "Generations a step"),
        row(PlayBackwards, "play-backwards", "B", "Play backwards"),
        row(Timeline, "timeline", "t", "Show the timeline"),
        row(ScrubBack, "scrub-back", ",", "Scrub back, forward"),
        row(ScrubForward, "scrub-forward", ".", "Scrub back, forward"),
        row(ToStart, "first-generation", "<", "To either end of time"),
        row(ToLatest, "last-generation", ">", "To either end of time"),
    ]},
    Group { title: "Select", context: Context::Always, rows: &[
        row(Select, "select", "v", "Select a rectangle"),
        row(Reselect, "select-again", "V", "Select the last again"),
        row(SelectAll, "select-all", "a ctrl-a", "Select everything"),
        row(Copy, "copy", "c", "Copy, also as RLE text"),
        row(Paste, "paste", "P ctrl-v", "Paste"),
    ]},
    Group { title: "With a selection", context: Context::Selecting, rows: &[
        row(Lift, "move", "m enter", "Pick it up, to nudge it"),
        row(Cut, "cut", "X ctrl-x", "Cut"),
        row(Delete, "delete", "d delete backspace", "Delete"),
        row(Crop, "crop", "z", "Delete all else"),
        row(Scatter, "fill", "%", "Fill at random"),
    ]},
    Group { title: "With a selection, or while placing", context: Context::Holding, rows: &[
        row(RotateRight, "rotate-right", "r", "Rotate right, left"),
        row(RotateLeft, "rotate-left", "R", "Rotate right, left"),
        row(FlipX, "flip-x", "x", "Flip left to right"),
        row(FlipY, "flip-y", "y", "Flip top to bottom"),
    ]},
    Group { title: "While placing", context: Context::Placing, rows: &[
        row(Stamp, "stamp", "a tab", "Put down, keep holding"),
        row(PhaseOn, "phase-forward", ".", "Step it forward, back"),
        row(PhaseBack, "phase-back", ",", "Step it forward, back"),
        row(Forecast, "preview", "o", "Preview the outcome"),
        row(ForecastDistance, "preview-distance", "O", "How far on to preview"),
    ]},
];

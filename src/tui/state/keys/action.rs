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
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    /// The offset of one move this way: `x` cells across, or `y` down.
    pub fn times(self, x: i128, y: i128) -> Point {
        match self {
            Self::Left => Point::new(-x, 0),
            Self::Down => Point::new(0, y),
            Self::Up => Point::new(0, -y),
            Self::Right => Point::new(x, 0),
            Self::UpLeft => Point::new(-x, -y),
            Self::UpRight => Point::new(x, -y),
            Self::DownLeft => Point::new(-x, y),
            Self::DownRight => Point::new(x, y),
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
    Envelope,
    Glide,

    Toggle,
    Pen,
    Eraser,
    Line,
    Rectangle,
    Flood,
    ChooseState,
    TakeState,
    Magnifier,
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
    FindPlacement,

    Patterns,
    OpenFile,
    OpenKept,
    NewTab,
    CloseTab,
    NextTab,
    PreviousTab,
    DuplicateTab,
    CompareTabs,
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
    GoToObject,
    Hunt,
    Explain,
    Tour,
    Puzzles,
    GoOn,
    Hint,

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
    /// Other words that people may search for it by, set apart by commas.
    pub synonyms: &'static str,
}

impl Row {
    const fn also(self, synonyms: &'static str) -> Self {
        Self { synonyms, ..self }
    }
}

const fn row(
    action: Action,
    name: &'static str,
    keys: &'static str,
    description: &'static str,
) -> Row {
    Row { action, name, keys, description, synonyms: "" }
}

use Action::*;
use Direction::*;

#[rustfmt::skip]
pub(crate) static GROUPS: &[Group] = &[
    Group { title: "Play", context: Context::Always, rows: &[
        row(TogglePause, "pause", "space", "Run or pause").also("play,start,stop,go,resume,freeze"),
        row(Step, "step", "n", "One generation forward").also("next,advance,tick,frame"),
        row(StepBack, "step-back", "b", "One generation back").also("previous,rewind"),
        row(Faster, "faster", "+ =", "Faster, slower")
            .also("speed,speed up,quicker,accelerate,rate,fps"),
        row(Slower, "slower", "-", "Faster, slower").also("speed,slow down,rate,fps,delay"),
        row(FlatOut, "flat-out", "*", "Flat out, or normal")
            .also("speed,max,fastest,turbo,fast forward"),
        row(Reset, "reset", "r", "Back to the start").also("restart,rewind,start over,beginning"),
        row(Patterns, "patterns", "p", "Pick a pattern")
            .also("presets,library,examples,load,open,insert,glider,gun,spaceship,oscillator,recent"),
        row(NewSoup, "new-soup", "N", "New random soup")
            .also("random,randomize,randomise,noise,shuffle,seed"),
        row(Clear, "clear", "C", "Clear the board").also("new,empty,blank,erase,wipe,delete all"),
        row(Rules, "rule", "R", "Change the rule").also("rules,birth,survival,highlife,wireworld,generations"),
        row(Edges, "edges", "|", "Edges: grow, wrap, dead")
            .also("torus,border,boundary,wall,topology,grid,size"),
    ]},
    Group { title: "Draw", context: Context::Always, rows: &[
        row(Move(Left), "cursor-left", "left h 4", "Move the cursor"),
        row(Move(Down), "cursor-down", "down j 2", "Move the cursor"),
        row(Move(Up), "cursor-up", "up k 8", "Move the cursor"),
        row(Move(Right), "cursor-right", "right l 6", "Move the cursor"),
        row(Move(UpLeft), "cursor-up-left", "7", "Move it diagonally"),
        row(Move(UpRight), "cursor-up-right", "9", "Move it diagonally"),
        row(Move(DownLeft), "cursor-down-left", "1", "Move it diagonally"),
        row(Move(DownRight), "cursor-down-right", "3", "Move it diagonally"),
        row(Jump(Left), "jump-left", "H shift-left", "Move it eight cells"),
        row(Jump(Down), "jump-down", "J shift-down", "Move it eight cells"),
        row(Jump(Up), "jump-up", "K shift-up", "Move it eight cells"),
        row(Jump(Right), "jump-right", "L shift-right", "Move it eight cells"),
        row(Toggle, "toggle", "enter", "Toggle, or put down").also("draw,cell,place,paint,flip"),
        row(Pen, "pen", "d", "Pen down or up").also("draw,paint,brush,pencil"),
        row(Eraser, "eraser", "D", "Eraser down or up").also("erase,delete,remove,kill"),
        row(Line, "line", "/", "Draw a line").also("straight"),
        row(Rectangle, "rectangle", "#", "Draw a rectangle").also("box,square"),
        row(Flood, "flood-fill", "%", "Fill, or erase a shape").also("fill,bucket,paint"),
        row(ChooseState, "state", "x", "Choose a state to draw")
            .also("ink,wire,electron,wall,mark,label"),
        row(TakeState, "take-state", "y", "Take the cursor's state").also("eyedropper,pick,sample"),
        row(Magnifier, "magnifier", "z", "Magnify, to draw far out")
            .also("loupe,lens,magnify,close up"),
        row(Mirror, "mirror", "m", "Mirror what you draw").also("symmetry,symmetric,reflect"),
        row(MirrorAxis, "mirror-axis", "M", "Odd or even mirror"),
        row(Undo, "undo", "u", "Undo, redo").also("oops,revert,back"),
        row(Redo, "redo", "ctrl-r U", "Undo, redo"),
    ]},
    Group { title: "Look", context: Context::Always, rows: &[
        row(ZoomIn, "zoom-in", "]", "Zoom in, out").also("bigger,larger,closer,scale"),
        row(ZoomOut, "zoom-out", "[", "Zoom in, out").also("smaller,further,scale"),
        row(Fit, "fit", "f", "Fit the pattern").also("center,centre,lost,find,show all,home,zoom"),
        row(Follow, "follow", "F", "Follow the pattern").also("track,camera,auto fit"),
        row(FollowShip, "follow-ship", "ctrl-f", "Follow the nearest ship")
            .also("track,camera,glider"),
        row(FindActivity, "find-activity", "A", "Go to where it is busy")
            .also("search,action,changing,lost"),
        row(Pan(Left), "pan-left", "ctrl-left alt-left home", "Pan the view").also("scroll,camera"),
        row(Pan(Down), "pan-down", "ctrl-down alt-down pagedown", "Pan the view")
            .also("scroll,camera"),
        row(Pan(Up), "pan-up", "ctrl-up alt-up pageup", "Pan the view").also("scroll,camera"),
        row(Pan(Right), "pan-right", "ctrl-right alt-right end", "Pan the view")
            .also("scroll,camera"),
        row(GoToCell, "go-to-cell", "G", "Go to a coordinate").also("position,jump,goto,location"),
        row(NextTheme, "theme", "T", "Next theme")
            .also("color,colour,colors,colours,appearance,dark,light"),
        row(NextGraphics, "graphics", "ctrl-g", "Pixels, or other glyphs")
            .also("sixel,kitty,braille,ascii,font,display"),
        row(Trails, "trails", "", "Trails on or off").also("fade,history,ghosting"),
        row(Envelope, "envelope", "", "The envelope on or off")
            .also("history,lifehistory,marks,footprint"),
        row(Glide, "glide", "", "Camera glides, or jumps").also("smooth,animation"),
        row(Minimap, "minimap", "", "The minimap on or off").also("overview,map"),
    ]},
    Group { title: "Program", context: Context::Always, rows: &[
        row(Save, "save", "s ctrl-s", "Save").also("write,store,file"),
        row(SaveAs, "save-as", "S", "Save as").also("write,rename,file"),
        row(OpenFile, "open", "o", "Open a file").also("load,import,browse,file"),
        row(OpenKept, "drawings", "", "Open or delete a kept one")
            .also("kept,unsaved,recover,resume,autosave,delete"),
        row(NewTab, "new-tab", "ctrl-t", "New tab").also("board,layer,window"),
        row(CloseTab, "close-tab", "ctrl-w", "Close this tab").also("layer"),
        row(NextTab, "next-tab", "}", "Next tab").also("switch,layer"),
        row(PreviousTab, "previous-tab", "{", "Previous tab").also("switch,layer"),
        row(DuplicateTab, "duplicate-tab", "", "Duplicate this tab").also("copy,clone,layer"),
        row(CompareTabs, "compare-tabs", "", "Compare with another tab").also("difference,overlay,layer"),
row(Export,  "export", "E", "Export a GIF, PNG or SVG")
            .also("image,picture,screenshot,video,record,animation"),
        row(Palette, "palette", ":", "Find any action").also("commands,search,menu"),
        row(Help, "help", "? f1", "Help").also("keys,shortcuts,controls,manual,about"),
        row(Cancel, "cancel", "esc", "Close or cancel"),
        row(Suspend, "suspend", "ctrl-z", "Suspend"),
        row(Quit, "quit", "q ctrl-c", "Quit").also("exit,close,leave,bye"),
    ]},
    Group { title: "Learn", context: Context::Always, rows: &[
        row(Tour, "tour", "", "A two-minute lesson")
            .also("tutorial,guide,intro,learn,lesson,how,beginner"),
        row(Puzzles, "puzzles", "", "Choose a puzzle").also("challenge,game,levels,exercises"),
        row(GoOn, "go-on", "tab", "Next step, or puzzle").also("skip,continue"),
        row(Hint, "hint", "!", "Hint, then the solution").also("solution,answer,stuck,clue"),
        row(Explain, "explain", "e", "Explain each cell's fate")
            .also("why,neighbours,neighbors,rules,numbers"),
        row(Labels, "labels", "w", "Label the objects").also("names,what"),
        row(Census, "census", "W", "Count the objects")
            .also("count,statistics,stats,population,tally"),
        row(GoToObject, "go-to-object", "O", "Go to a counted object").also("fly,locate"),
        row(Hunt, "hunt", "", "Hunt in soups").also("rare,apgsearch,catagolue,symmetry"),
        row(Identify, "identify", "I", "Identify the pattern").also("what,period,analyse,analyze"),
        row(Notes, "notes", "i", "The pattern's notes")
            .also("info,about,description,comments,author"),
        row(EditNotes, "edit-notes", "", "Edit the name and notes").also("rename,title"),
    ]},
    Group { title: "Time", context: Context::Always, rows: &[
        row(GoToGeneration, "go-to-generation", "g", "Go to a generation")
            .also("jump,skip,goto,time,fast forward"),
        row(StepSize, "step-size", "Z", "Generations a step").also("speed,skip,period,stride"),
        row(PlayBackwards, "play-backwards", "B", "Play backwards").also("rewind,reverse"),
        row(Timeline, "timeline", "t", "Show the timeline")
            .also("history,graph,chart,plot,population"),
        row(ScrubBack, "scrub-back", ",", "Scrub back, forward"),
        row(ScrubForward, "scrub-forward", ".", "Scrub back, forward"),
        row(ToStart, "first-generation", "<", "To either end of time"),
        row(ToLatest, "last-generation", ">", "To either end of time"),
    ]},
    Group { title: "Select", context: Context::Always, rows: &[
        row(Select, "select", "v", "Select a rectangle").also("mark,region,area"),
        row(Reselect, "select-again", "V", "Select the last again"),
        row(SelectAll, "select-all", "a ctrl-a", "Select everything"),
        row(Copy, "copy", "c", "Copy, also as RLE text").also("clipboard,share"),
        row(Paste, "paste", "P ctrl-v", "Paste").also("clipboard,insert"),
    ]},
    Group { title: "With a selection", context: Context::Selecting, rows: &[
        row(Lift, "move", "m enter", "Pick it up, to nudge it").also("drag,lift"),
        row(Cut, "cut", "X ctrl-x", "Cut"),
        row(Delete, "delete", "d delete backspace", "Delete"),
        row(Crop, "crop", "z", "Delete all else"),
        row(Scatter, "fill", "%", "Fill at random").also("random,noise"),
    ]},
    Group { title: "With a selection, or while placing", context: Context::Holding, rows: &[
        row(RotateRight, "rotate-right", "r", "Rotate right, left").also("turn,clockwise"),
        row(RotateLeft, "rotate-left", "R", "Rotate right, left")
            .also("turn,anticlockwise,counterclockwise"),
        row(FlipX, "flip-x", "x", "Flip left to right").also("mirror,horizontal"),
        row(FlipY, "flip-y", "y", "Flip top to bottom").also("mirror,vertical"),
    ]},
    Group { title: "While placing", context: Context::Placing, rows: &[
        row(Stamp, "stamp", "a tab", "Put down, keep holding"),
        row(PhaseOn, "phase-forward", ".", "Step it forward, back"),
        row(PhaseBack, "phase-back", ",", "Step it forward, back"),
        row(Forecast, "preview", "o", "Preview the outcome").also("future,forecast,predict"),
        row(FindPlacement, "find-placement", "/", "Search for placements")
            .also("assistant,collide,collision,outcomes,eater,synthesis"),
        row(ForecastDistance, "preview-distance", "O", "How far on to preview"),
    ]},
];

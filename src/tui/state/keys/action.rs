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
    BoardOnly,
    Words,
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
    Rewind,
    StartHere,
    SelectObject,
    PasteMode,
    AddLabel,
    AddBookmark,
    Bookmarks,
    Search,
    SearchAgain,
    SendThrough,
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
    /// Its label in the palette.
    pub description: &'static str,
    /// Neighbouring rows with the same line share it in the list of keys.
    pub help_line: &'static str,
    /// Other words that people may search for it by, set apart by commas.
    pub synonyms: &'static str,
}

impl Row {
    const fn also(self, synonyms: &'static str) -> Self {
        Self { synonyms, ..self }
    }

    const fn line(self, help_line: &'static str) -> Self {
        Self { help_line, ..self }
    }
}

const fn row(
    action: Action,
    name: &'static str,
    keys: &'static str,
    description: &'static str,
) -> Row {
    Row { action, name, keys, description, help_line: description, synonyms: "" }
}

use Action::*;
use Direction::*;

#[rustfmt::skip]
pub(crate) static GROUPS: &[Group] = &[
    Group { title: "Play", context: Context::Always, rows: &[
        row(TogglePause, "pause", "space", "Run or pause").also("play,start,stop,go,resume,freeze"),
        row(Step, "step", "n", "One generation forward").line("A generation on, back")
            .also("next,advance,tick,frame"),
        row(StepBack, "step-back", "b", "One generation back").line("A generation on, back")
            .also("previous,rewind"),
        row(Faster, "faster", "+ =", "Faster").line("Faster, slower")
            .also("speed,speed up,quicker,accelerate,rate,fps"),
        row(Slower, "slower", "-", "Slower").line("Faster, slower")
            .also("speed,slow down,rate,fps,delay"),
        row(FlatOut, "flat-out", "*", "Full speed, or normal")
            .also("speed,max,fastest,turbo,fast forward"),
        row(Reset, "reset", "r", "Back to the start").also("restart,rewind,start over,beginning"),
        row(Patterns, "patterns", "p", "Pick a pattern")
            .also("presets,library,examples,load,open,insert,glider,gun,spaceship,oscillator,recent"),
        row(NewSoup, "new-soup", "N", "New random soup")
            .also("random,randomize,randomise,noise,shuffle,seed"),
        row(Clear, "clear", "C", "Clear the board").also("new,empty,blank,erase,wipe,delete all"),
        row(Rules, "rule", "R", "Change the rule")
            .also("rules,birth,survival,highlife,wireworld,generations"),
        row(Edges, "edges", "|", "Edges: none, wrapped or walled").line("Edges: none, wrap, wall")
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
        row(Toggle, "toggle", "enter", "Draw or erase a cell, or put down")
            .line("Draw a cell, or put down").also("draw,cell,place,paint,flip"),
        row(Words, "text", "\"", "Write your name, or any words").line("Write words")
            .also("type,words,name,font,letters"),
        row(Pen, "pen", "d", "Pen down or up").line("Pen, eraser").also("draw,paint,brush,pencil"),
        row(Eraser, "eraser", "D", "Eraser down or up").line("Pen, eraser")
            .also("erase,delete,remove,kill"),
        row(Line, "line", "/", "Draw a line").line("A line, a rectangle").also("straight"),
        row(Rectangle, "rectangle", "#", "Draw a rectangle").line("A line, a rectangle")
            .also("box,square"),
        row(Flood, "flood-fill", "%", "Fill, or erase a shape").also("fill,bucket,paint"),
        row(ChooseState, "state", "x", "Choose a state to draw").line("Choose, pick up a state")
            .also("ink,wire,electron,wall,mark,label"),
        row(TakeState, "take-state", "y", "Draw with the cursor's state")
            .line("Choose, pick up a state").also("eyedropper,pick,sample"),
        row(Magnifier, "magnifier", "z", "Magnify, to draw far out")
            .also("loupe,lens,magnify,close up"),
        row(Mirror, "mirror", "m", "Mirror what you draw").line("Mirror, shift its axis")
            .also("symmetry,symmetric,reflect"),
        row(MirrorAxis, "mirror-axis", "M", "Shift the mirror's axis half a cell")
            .line("Mirror, shift its axis"),
        row(Undo, "undo", "u", "Undo").line("Undo, redo").also("oops,revert,back"),
        row(Redo, "redo", "ctrl-r U", "Redo").line("Undo, redo"),
    ]},
    Group { title: "Look", context: Context::Always, rows: &[
        row(ZoomIn, "zoom-in", "]", "Zoom in").line("Zoom in, out")
            .also("bigger,larger,closer,scale"),
        row(ZoomOut, "zoom-out", "[", "Zoom out").line("Zoom in, out")
            .also("smaller,further,scale"),
        row(Fit, "fit", "f", "Fit the pattern").also("center,centre,lost,find,show all,home,zoom"),
        row(Follow, "follow", "F", "Follow the pattern").line("Follow it all, or a ship")
            .also("track,camera,auto fit"),
        row(FollowShip, "follow-ship", "ctrl-f", "Follow the nearest spaceship")
            .line("Follow it all, or a ship").also("track,camera,glider"),
        row(FindActivity, "find-activity", "A", "Go to where it is busy")
            .also("search,action,changing,lost"),
        row(Pan(Left), "pan-left", "ctrl-left alt-left home", "Pan the view").also("scroll,camera"),
        row(Pan(Down), "pan-down", "ctrl-down alt-down pagedown", "Pan the view")
            .also("scroll,camera"),
        row(Pan(Up), "pan-up", "ctrl-up alt-up pageup", "Pan the view").also("scroll,camera"),
        row(Pan(Right), "pan-right", "ctrl-right alt-right end", "Pan the view")
            .also("scroll,camera"),
        row(GoToCell, "go-to-cell", "G", "Go to a coordinate").also("position,jump,goto,location"),
        row(AddLabel, "add-label", "", "Put a label at the cursor").also("annotate,caption,note"),
        row(AddBookmark, "add-bookmark", "", "Bookmark this view").also("poi,remember,place"),
        row(Bookmarks, "bookmarks", "", "Go to a bookmark").also("poi,places"),
        row(NextTheme, "theme", "T", "Next colour theme").line("Next colours, graphics")
            .also("color,colour,colors,colours,appearance,dark,light"),
        row(NextGraphics, "graphics", "ctrl-g", "Next kind of graphics")
            .line("Next colours, graphics").also("sixel,kitty,braille,ascii,font,display"),
        row(BoardOnly, "board-only", "0", "Hide everything but the board").line("Only the board")
            .also("zen,fullscreen,full screen,clean,present"),
        row(Trails, "trails", "", "Show or hide trails").also("fade,history,ghosting"),
        row(Envelope, "envelope", "", "Mark everywhere that cells have lived")
            .line("Mark where cells have been").also("history,lifehistory,marks,footprint"),
        row(Glide, "glide", "", "Make the camera glide, or jump").line("Camera glides, or jumps")
            .also("smooth,animation"),
        row(Minimap, "minimap", "", "Show or hide the minimap").also("overview,map"),
    ]},
    Group { title: "Program", context: Context::Always, rows: &[
        row(Save, "save", "s ctrl-s", "Save").line("Save, save as").also("write,store,file"),
        row(SaveAs, "save-as", "S", "Save under a new name").line("Save, save as")
            .also("write,rename,file"),
        row(OpenFile, "open", "o", "Open a file or a picture").also("load,import,browse,file"),
        row(OpenKept, "drawings", "", "Open an earlier drawing")
            .also("kept,unsaved,recover,resume,autosave,delete"),
        row(NewTab, "new-tab", "ctrl-t", "New tab").also("board,layer,window"),
        row(CloseTab, "close-tab", "ctrl-w", "Close this tab").also("layer"),
        row(NextTab, "next-tab", "}", "Next tab").line("Next tab, previous").also("switch,layer"),
        row(PreviousTab, "previous-tab", "{", "Previous tab").line("Next tab, previous")
            .also("switch,layer"),
        row(DuplicateTab, "duplicate-tab", "", "Duplicate this tab").also("copy,clone,layer"),
        row(CompareTabs, "compare-tabs", "", "Compare with another tab")
            .also("difference,overlay,layer"),
row(Export,  "export", "E", "Export a GIF, PNG or SVG").also("image,picture,screenshot,video,record,animation"),
        row(SendThrough, "pipe", "", "Send the cells through a command").also("script,shell,filter,python,golly,run"),
        row(Palette, "palette", ":", "Find any action").line("Find an action, help")
            .also("commands,search,menu"),
        row(Help, "help", "? f1", "Help").line("Find an action, help")
            .also("keys,shortcuts,controls,manual,about"),
        row(Cancel, "cancel", "esc", "Close or cancel"),
        row(Suspend, "suspend", "ctrl-z", "Suspend to the shell").line("Suspend, quit"),
        row(Quit, "quit", "q ctrl-c", "Quit").line("Suspend, quit").also("exit,close,leave,bye"),
    ]},
    Group { title: "Learn", context: Context::Always, rows: &[
        row(Tour, "tour", "", "Take the two-minute tour")
            .also("tutorial,guide,intro,learn,lesson,how,beginner"),
        row(Puzzles, "puzzles", "", "Try a puzzle").also("challenge,game,levels,exercises"),
        row(GoOn, "go-on", "tab", "Next step, or next puzzle").line("Tour, puzzle: next, hint")
            .also("skip,continue"),
        row(Hint, "hint", "!", "A hint, and then the solution").line("Tour, puzzle: next, hint")
            .also("solution,answer,stuck,clue"),
        row(Explain, "explain", "e", "Explain why cells live and die")
            .line("Why cells live and die").also("why,neighbours,neighbors,rules,numbers"),
        row(Labels, "labels", "w", "What is this?").also("names,what"),
        row(Census, "census", "W", "Count the objects").line("What is this?")
            .also("count,statistics,stats,population,tally"),
        row(GoToObject, "go-to-object", "O", "Go to an object").line("What is this?")
            .also("fly,locate"),
        row(Identify, "identify", "I", "Identify the pattern").line("What is this?")
            .also("what,period,analyse,analyze"),
        row(Notes, "notes", "i", "The pattern's notes").line("What is this?")
            .also("info,about,description,comments,author"),
        row(Hunt, "hunt", "", "Hunt for rare objects in soups").line("Hunt in soups")
            .also("rare,apgsearch,catagolue,symmetry"),
        row(SearchAgain, "another", "", "Search for another").also("again,next,different,find"),
        row(EditNotes, "edit-notes", "", "Edit the name and notes").also("rename,title"),
    ]},
    Group { title: "Time", context: Context::Always, rows: &[
        row(GoToGeneration, "go-to-generation", "g", "Go to a generation")
            .also("jump,skip,goto,time,fast forward"),
        row(StepSize, "step-size", "Z", "Set the generations in a step")
            .line("Generations in a step").also("speed,skip,period,stride"),
        row(PlayBackwards, "play-backwards", "B", "Play backwards").also("rewind,reverse"),
        row(Rewind, "rewind", "", "Take spaceships back in time").also("backwards,earlier,synthesis"),
        row(StartHere, "start-here", "", "Make this generation the start").also("origin,reset,beginning"),
        row(Timeline, "timeline", "t", "Show the timeline")
            .also("history,graph,chart,plot,population"),
        row(ScrubBack, "scrub-back", ",", "Skip back along the timeline")
            .line("Skip in time, to its ends"),
        row(ScrubForward, "scrub-forward", ".", "Skip forward along the timeline")
            .line("Skip in time, to its ends"),
        row(ToStart, "first-generation", "<", "Go to the first generation")
            .line("Skip in time, to its ends"),
        row(ToLatest, "last-generation", ">", "Go to the furthest generation")
            .line("Skip in time, to its ends"),
    ]},
    Group { title: "Select", context: Context::Always, rows: &[
        row(Select, "select", "v", "Select a rectangle").line("Select, again, all, one")
            .also("mark,region,area"),
        row(Reselect, "select-again", "V", "Select the last again").line("Select, again, all, one"),
        row(SelectAll, "select-all", "a ctrl-a", "Select everything").line("Select, again, all, one"),
        row(SelectObject, "select-object", ";", "Select the object at the cursor").line("Select, again, all, one").also("pick,glider"),
        row(Copy, "copy", "c", "Copy, also as text").line("Copy, paste").also("clipboard,share"),
        row(Paste, "paste", "P ctrl-v", "Paste").line("Copy, paste").also("clipboard,insert"),
    ]},
    Group { title: "With a selection", context: Context::Selecting, rows: &[
        row(Lift, "move", "m enter", "Pick it up, to move it").also("drag,lift"),
        row(Cut, "cut", "X ctrl-x", "Cut").line("Cut, delete"),
        row(Delete, "delete", "d delete backspace", "Delete").line("Cut, delete"),
        row(Crop, "crop", "z", "Delete everything else"),
        row(Scatter, "fill", "%", "Fill at random").also("random,noise"),
        row(Search, "search", "", "Search here for an object").also("find,still life,oscillator,spaceship,ship,stabilise,stabilize,solve"),
    ]},
    Group { title: "With a selection, or while placing", context: Context::Holding, rows: &[
        row(RotateRight, "rotate-right", "r", "Rotate right").line("Rotate right, left")
            .also("turn,clockwise"),
        row(RotateLeft, "rotate-left", "R", "Rotate left").line("Rotate right, left")
            .also("turn,anticlockwise,counterclockwise"),
        row(FlipX, "flip-x", "x", "Flip left to right").line("Flip across, down")
            .also("mirror,horizontal"),
        row(FlipY, "flip-y", "y", "Flip top to bottom").line("Flip across, down")
            .also("mirror,vertical"),
    ]},
    Group { title: "While placing", context: Context::Placing, rows: &[
        row(Stamp, "stamp", "a tab", "Put down, keep holding"),
        row(PhaseOn, "phase-forward", ".", "Step it forward").line("Step it forward, back"),
        row(PhaseBack, "phase-back", ",", "Step it back").line("Step it forward, back"),
        row(Forecast, "preview", "o", "Preview the outcome").line("Preview, how far on")
            .also("future,forecast,predict"),
        row(ForecastDistance, "preview-distance", "O", "Set how far on to preview")
            .line("Preview, how far on"),
        row(PasteMode, "paste-mode", "", "Paste mode: OR, XOR, AND or COPY").also("xor,and,mode"),
        row(FindPlacement, "find-placement", "/", "Search for good places")
            .also("assistant,collide,collision,outcomes,eater,synthesis"),
    ]},
];

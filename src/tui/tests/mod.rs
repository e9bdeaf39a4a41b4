//! Whole flows, driven by real keys, with the real runner and jobs, and drawn as text.

mod files;
mod flows;
mod guide;
mod hobbyist;
mod input;
mod lab;
mod looking;
mod newcomer;
mod rig;
mod states;
mod tabs;

const DRAW_GLIDER: &str = "enter down right enter down enter left enter left enter";

//! Paths in a square of 24.

use yew::prelude::*;

pub const CROWN: &str = "M4 18 2.5 7l5.5 4.5L12 4l4 7.5L21.5 7 20 18z";
pub const HALF_MOON: &str = "M12 4a8 8 0 1 0 0 16A8 8 0 0 0 12 4zm0 2v12a6 6 0 0 1 0-12z";
pub const CLOSE: &str =
    "M6.4 5 5 6.4l5.6 5.6L5 17.6 6.4 19l5.6-5.6 5.6 5.6 1.4-1.4-5.6-5.6L19 6.4 17.6 5 12 10.6z";
pub const RESTART: &str = "M12 5V2L7 6l5 4V7a5.5 5.5 0 1 1-5.5 5.5h-2A7.5 7.5 0 1 0 12 5z";
pub const PREVIOUS: &str = "M5 6h2v12H5zm14 0v12L8 12z";
pub const BACK: &str = "M15.4 6.4 14 5l-7 7 7 7 1.4-1.4L9.8 12z";
pub const FORWARD: &str = "M8.6 6.4 10 5l7 7-7 7-1.4-1.4 5.6-5.6z";
pub const NEXT: &str = "M17 6h2v12h-2zM5 6v12l11-6z";
pub const PLAY: &str = "M8 5v14l11-7z";
pub const PAUSE: &str = "M6.5 5h4v14h-4zm7 0h4v14h-4z";
pub const UNDO: &str = "M9 5 3 10l6 5v-4h6a3.5 3.5 0 0 1 0 7h-3v2h3a5.5 5.5 0 0 0 0-11H9z";
pub const REDO: &str = "m15 5 6 5-6 5v-4H9a3.5 3.5 0 0 0 0 7h3v2H9A5.5 5.5 0 0 1 9 9h6z";
pub const PLUS: &str = "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z";
pub const MINUS: &str = "M5 11h14v2H5z";

pub fn icon(path: &'static str) -> Html {
    html! { <svg viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
}

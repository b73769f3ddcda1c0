//! What the site owes to the document round it.

use bully_lab::names::Named;
use serde::Serialize;

use crate::browser::{document, parent, to_js, window};
use crate::lab::Lab;

#[derive(Serialize)]
struct Resize {
    subject: &'static str,
    height: i32,
}

/// Canvas and other LTI hosts give a frame whatever height it asks for. So it asks only when the stage
/// and its controls do not fit, and otherwise keeps the height that the author chose.
pub fn ask_for_room(lab: &Lab) {
    let Some((parent, body)) = parent().filter(|_| lab.is_site).zip(lab.find(".body:has(.workbench)")) else {
        return;
    };
    let missing = body.scroll_height() - body.client_height();
    let height =
        window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default() as i32 + missing;
    if missing > 1 && body.client_width() > 0 {
        _ = to_js(&Resize { subject: "lti.frameResize", height })
            .and_then(|message| parent.post_message(&message, "*"));
    }
}

pub fn declare_language(lab: &Lab) {
    let tag = lab.lang.get().unwrap_or_default().name();
    let page = document().document_element().filter(|_| lab.is_site);
    if let Some(page) = page.filter(|page| page.get_attribute("lang").as_deref() != Some(tag)) {
        _ = page.set_attribute("lang", tag);
    }
}

//! A builder of Yew nodes. `html!` expands every element in place, and these few shared functions
//! make a much smaller download.

use std::rc::Rc;

use wasm_bindgen::JsValue;
use web_sys::Event;
use yew::virtual_dom::{Listener, ListenerKind, VList, VTag, VText};
use yew::{AttrValue, Html};

use bully_lab::figure::{Drawing, Palette, svg};

pub struct Tag(Box<VTag>);

#[inline(never)]
pub fn tag(name: &'static str, class: &'static str) -> Tag {
    let tag = Tag(Box::new(VTag::new(name)));
    if class.is_empty() { tag } else { tag.attr("class", class) }
}

pub fn div(class: &'static str) -> Tag {
    tag("div", class)
}

struct Handler(ListenerKind, Rc<dyn Fn(&Event)>);

impl Listener for Handler {
    fn kind(&self) -> ListenerKind {
        self.0.clone()
    }

    fn handle(&self, event: Event) {
        (self.1)(&event);
    }

    fn passive(&self) -> bool {
        false
    }
}

impl Tag {
    #[inline(never)]
    pub fn attr(mut self, name: &'static str, value: &str) -> Self {
        self.0.add_attribute(name, AttrValue::Rc(value.into()));
        self
    }

    /// An ARIA state, which is spelt out when false too.
    pub fn state(self, name: &'static str, is_on: bool) -> Self {
        self.attr(name, if is_on { "true" } else { "false" })
    }

    pub fn attr_if(self, is_on: bool, name: &'static str, value: &str) -> Self {
        if is_on { self.attr(name, value) } else { self }
    }

    pub fn value(mut self, value: &str) -> Self {
        self.0.set_value(AttrValue::Rc(value.into()));
        self
    }

    pub fn checked(mut self, is_checked: bool) -> Self {
        self.0.set_checked(is_checked);
        self
    }

    pub fn selected(mut self, is_selected: bool) -> Self {
        self.0.add_property("selected", JsValue::from_bool(is_selected));
        self
    }

    /// A different key makes a new element.
    pub fn key(mut self, key: &str) -> Self {
        self.0.key = Some(key.into());
        self
    }

    #[inline(never)]
    pub fn on(mut self, kind: ListenerKind, handler: Rc<dyn Fn(&Event)>) -> Self {
        self.0.add_listener(Rc::new(Handler(kind, handler)));
        self
    }

    #[inline(never)]
    pub fn text(self, text: &str) -> Self {
        self.node(VText::new(AttrValue::Rc(text.into())).into())
    }

    #[inline(never)]
    pub fn child(self, child: Self) -> Self {
        self.node(child.into())
    }

    /// An absent child keeps its place, so that its siblings keep their elements and their focus.
    #[inline(never)]
    pub fn maybe(self, child: Option<Self>) -> Self {
        self.node(child.map(Html::from).unwrap_or_default())
    }

    #[inline(never)]
    pub fn list(self, children: &mut dyn Iterator<Item = Self>) -> Self {
        self.node(VList::with_children(children.map(Html::from).collect(), None).into())
    }

    #[inline(never)]
    pub fn node(mut self, node: Html) -> Self {
        self.0.add_child(node);
        self
    }
}

impl From<Tag> for Html {
    #[inline(never)]
    fn from(tag: Tag) -> Self {
        Self::from(*tag.0)
    }
}

/// An SVG with the size of `drawing`, hidden from screen readers: the controls and text say it all.
pub fn canvas_for(drawing: &Drawing) -> Tag {
    let size = [("width", drawing.size.x), ("height", drawing.size.y)];
    let sized =
        size.into_iter().fold(tag("svg", ""), |root, (name, length)| root.attr(name, &svg::number(length)));
    svg::ROOT_STYLE
        .into_iter()
        .fold(sized, |root, (name, value)| root.attr(name, value))
        .state("aria-hidden", true)
}

pub fn shapes(drawing: &Drawing, palette: Palette) -> Tag {
    tag("g", "").list(&mut drawing.shapes.iter().map(|shape| {
        let element = svg::element(shape, palette);
        let node = element
            .attributes
            .iter()
            .fold(tag(element.tag, ""), |node, (name, value)| node.attr(name, value));
        if element.text.is_empty() { node } else { node.text(element.text) }
    }))
}

pub fn picture(drawing: &Drawing, palette: Palette) -> Tag {
    canvas_for(drawing).child(shapes(drawing, palette))
}

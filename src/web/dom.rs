//! A builder of Yew nodes. `html!` expands every element in place, and these few shared functions
//! make a much smaller download.

use std::cell::RefCell;
use std::rc::Rc;

use bully_lab::figure::{Drawing, Palette, svg};
use wasm_bindgen::JsValue;
use web_sys::Event;
use yew::virtual_dom::{AttributeOrProperty, Attributes, Listener, ListenerKind, VList, VTag, VText};
use yew::{AttrValue, Html};

pub struct Tag(Box<Parts>);

struct Parts {
    tag: VTag,
    names: Vec<&'static str>,
    values: Vec<Option<AttributeOrProperty>>,
}

thread_local! {
    /// Yew compares attributes without hashing them if their lists of names have the same address.
    static NAME_LISTS: RefCell<Vec<&'static [&'static str]>> = RefCell::default();
}

#[inline(never)]
pub fn tag(name: &'static str, class: &'static str) -> Tag {
    let tag = Tag(Box::new(Parts { tag: VTag::new(name), names: Vec::new(), values: Vec::new() }));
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
    pub fn attr(self, name: &'static str, value: &str) -> Self {
        self.set(name, AttributeOrProperty::Attribute(AttrValue::Rc(value.into())))
    }

    fn set(mut self, name: &'static str, value: AttributeOrProperty) -> Self {
        let Parts { names, values, .. } = &mut *self.0;
        if let Some(index) = names.iter().position(|&own| own == name) {
            values[index] = Some(value);
        } else {
            names.push(name);
            values.push(Some(value));
        }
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
        self.0.tag.set_value(AttrValue::Rc(value.into()));
        self
    }

    pub fn checked(mut self, is_checked: bool) -> Self {
        self.0.tag.set_checked(is_checked);
        self
    }

    pub fn selected(self, is_selected: bool) -> Self {
        self.set("selected", AttributeOrProperty::Property(JsValue::from_bool(is_selected)))
    }

    /// A different key makes a new element.
    pub fn key(mut self, key: &str) -> Self {
        self.0.tag.key = Some(key.into());
        self
    }

    #[inline(never)]
    pub fn on(mut self, kind: ListenerKind, handler: Rc<dyn Fn(&Event)>) -> Self {
        self.0.tag.add_listener(Rc::new(Handler(kind, handler)));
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
        self.0.tag.add_child(node);
        self
    }
}

impl From<Tag> for Html {
    #[inline(never)]
    fn from(tag: Tag) -> Self {
        let Parts { mut tag, names, values } = *tag.0;
        let keys = NAME_LISTS.with_borrow_mut(|lists| {
            lists.iter().copied().find(|&list| *list == *names).unwrap_or_else(|| {
                let list = names.leak();
                lists.push(list);
                list
            })
        });
        tag.set_attributes(Attributes::Dynamic { keys, values: values.into() });
        Self::from(tag)
    }
}

/// An SVG of layers of one size, hidden from screen readers: the controls and text say it all.
pub fn picture(layers: &[Drawing], palette: Palette) -> Tag {
    let size = layers.first().map(|layer| layer.size).unwrap_or_default();
    let root = tag("svg", "").attr("width", &svg::number(size.x)).attr("height", &svg::number(size.y));
    let root = svg::ROOT_STYLE.into_iter().fold(root, |root, (name, value)| root.attr(name, value));
    root.state("aria-hidden", true).list(&mut layers.iter().map(|layer| shapes(layer, palette)))
}

fn shapes(drawing: &Drawing, palette: Palette) -> Tag {
    tag("g", "").list(&mut svg::elements(drawing, palette).map(|element| {
        let node = element
            .attributes
            .iter()
            .fold(tag(element.tag, ""), |node, (name, value)| node.attr(name, value));
        if element.text.is_empty() { node } else { node.text(element.text) }
    }))
}

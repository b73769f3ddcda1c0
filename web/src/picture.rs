//! A `Drawing` as SVG nodes.

use std::rc::Rc;

use bully_lab::figure::{Drawing, Ink, Palette, svg};
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// An SVG of layers of one size, hidden from screen readers: the controls and text say it all.
pub fn picture(layers: Vec<Drawing>, palette: Palette) -> Html {
    let size = layers.first().map(|layer| layer.size).unwrap_or_default();
    let layers = layers.into_iter().map(|drawing| html! { <Layer drawing={Rc::new(drawing)} {palette} /> });
    let mut root = tag("svg", svg::ROOT_STYLE.map(|(name, value)| (name, value.to_owned())));
    root.add_attribute("width", svg::number(size.x));
    root.add_attribute("height", svg::number(size.y));
    root.add_attribute("aria-hidden", "true");
    root.add_children(layers);
    root.into()
}

/// A style that gives an element's marks the colour of `ink`.
pub fn inked(ink: Ink, palette: Palette) -> String {
    format!("--ink:#{}", palette.hex(ink))
}

fn tag(name: &'static str, attributes: impl IntoIterator<Item = (&'static str, String)>) -> VTag {
    let mut tag = VTag::new(name);
    attributes.into_iter().for_each(|(name, value)| tag.add_attribute(name, value));
    tag
}

#[derive(PartialEq, Properties)]
struct LayerProps {
    drawing: Rc<Drawing>,
    palette: Palette,
}

/// A component, so that a layer that has not changed costs only a comparison.
#[component]
fn Layer(LayerProps { drawing, palette }: &LayerProps) -> Html {
    let shapes = svg::elements(drawing, *palette).map(|element| {
        let mut node = tag(element.tag, element.attributes);
        if !element.text.is_empty() {
            node.add_child(element.text.into());
        }
        Html::from(node)
    });
    html! { <g>{ for shapes }</g> }
}

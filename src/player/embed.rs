//! What is on screen, for someone else's page: a frame, an element, or one file.

use super::links::SPEED;
use super::session::Session;
use super::view::{Panel, View};
use crate::figure::File;
use crate::figure::svg::escape;
use crate::scenario::link::Link;

/// In `index.html`, what stands between these is the element. Each is in two pieces, so that a
/// search of the page never finds this program's copy.
const MARKERS: [[&str; 2]; 2] = [["<!--", "element-->"], ["<!--", "/element-->"]];

#[derive(Clone, PartialEq)]
pub struct Embedding {
    pub view: View,
    /// Of the usual speed. `None`: as on screen.
    pub speed_factor: Option<f64>,
}

impl Session {
    pub fn usual_embedding(&self) -> Embedding {
        let View { page, shows_detection, zoom, theme, lang, .. } = self.view;
        let panels = vec![Panel::Diagram, Panel::Rules, Panel::Log];
        let view =
            View { page, panels, shows_detection, zoom, theme, lang, is_embedded: true, ..View::default() };
        Embedding { view, speed_factor: None }
    }

    pub fn embed_link(&self, Embedding { view, speed_factor }: &Embedding) -> Link {
        let panel = self.view.panel.filter(|panel| view.panels.contains(panel));
        let link = self.link_with(&View { panel, ..view.clone() });
        speed_factor.iter().fold(link, |link, &factor| link.with(SPEED.name, self.player.speed_for(factor)))
    }

    pub fn frame_snippet(&self, embedding: &Embedding, address: &str) -> String {
        let (source, title) =
            (escape(&format!("{address}#{}", self.embed_link(embedding))), &self.player.scenario().title);
        let title = escape(if title.is_empty() { "Bully Lab" } else { title });
        format!(
            r#"<iframe src="{source}" title="{title}" width="100%" height="560" style="border:0" loading="lazy"></iframe>"#
        )
    }

    pub fn element_snippet(&self, embedding: &Embedding, script_url: &str) -> String {
        let mut link = self.embed_link(embedding);
        // The scenario goes in as JSON, so that an author can go on to edit it.
        let json =
            link.get("v1").map(|_| self.player.scenario().to_tree().to_lines().replace('<', "\\u003c"));
        let child = json
            .map(|json| format!("\n<script type=\"application/json\">\n{json}</script>\n"))
            .unwrap_or_default();
        ["v1", "embed"].into_iter().for_each(|name| link.remove(name));
        let attributes: String =
            link.pairs().iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect();
        format!(
            "<script type=\"module\">import init from \"{script_url}\"; init();</script>\n<bully-sim{attributes}>{child}</bully-sim>"
        )
    }

    pub fn single_file_name(&self) -> String {
        self.player.scenario().file_stem() + ".html"
    }

    /// `page`, which is the text of `bully.html`, made to open on what is on screen.
    pub fn single_file(&self, page: &str) -> Option<File> {
        let [opening, closing] = MARKERS.map(|pieces| pieces.concat());
        let (before, rest) = page.split_once(&opening)?;
        let (_, after) = rest.split_once(&closing)?;
        let element = format!("<bully-sim site link=\"{}\"></bully-sim>", escape(&self.link().to_string()));
        Some(File::new(self.single_file_name(), [before, &opening, &element, &closing, after].concat()))
    }
}

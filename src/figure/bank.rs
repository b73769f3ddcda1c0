//! A bank of exercises as a file: GIFT for Moodle, LaTeX for paper, or JSON.

use serde::{Deserialize, Serialize};

use super::export::Export;
use super::{File, Palette, latex, tikz};
use crate::names::{Named, named};
use crate::phrase::{Result, phrase};
use crate::scenario::json::Json;
use crate::scenario::parameter::Parameter;
use crate::study::exercise::{Exercise, MOST_EXERCISES, Syllabus};
use crate::study::fact::NOBODY;
use crate::text::Lang;

named! {
    pub enum BankFormat {
        Gift = "gift",
        /// The sheet, then the key on pages of its own.
        Latex = "latex",
        LatexSheet = "latex-sheet",
        LatexKey = "latex-key",
        Json = "json",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bank {
    pub format: BankFormat,
    pub count: u32,
    pub seed: u32,
    pub syllabus: Syllabus,
    pub lang: Lang,
}

impl Default for Bank {
    fn default() -> Self {
        Self {
            format: BankFormat::Gift,
            count: 20,
            seed: 1,
            syllabus: Syllabus::default(),
            lang: Lang::default(),
        }
    }
}

impl Bank {
    pub const COUNT: Parameter<u32> = Parameter::new("count", |field| field.whole(1..=MOST_EXERCISES));
    pub const SEED: Parameter<u32> = Parameter::count("seed");

    /// The rules, the setting and the question.
    fn paragraphs(&self, exercise: &Exercise) -> [String; 3] {
        let lang = self.lang;
        [lang.say_all(&exercise.rules), lang.say_all(&exercise.setting), lang.say(&exercise.question.text)]
    }

    pub fn write(&self) -> Result<File> {
        let exercises = &self.syllabus.bank(self.count, self.seed);
        let (text, ending) = match self.format {
            BankFormat::Gift => {
                (exercises.iter().zip(1..).map(|(it, number)| self.gift(it, number)).collect(), ".gift")
            }
            BankFormat::Json => {
                (Json::List(exercises.iter().map(|it| self.json(it)).collect()).to_lines(), ".json")
            }
            BankFormat::Latex => {
                (document(&(self.sheet(exercises)? + "\\clearpage\n" + &self.key(exercises))), ".tex")
            }
            BankFormat::LatexSheet => (document(&self.sheet(exercises)?), "-sheet.tex"),
            BankFormat::LatexKey => (document(&self.key(exercises)), "-key.tex"),
        };
        Ok(File::new(format!("exercises-{}{ending}", self.seed), text))
    }

    fn gift(&self, exercise: &Exercise, number: u32) -> String {
        let question = &exercise.question;
        let choice = |(value, label): &(String, _)| {
            let mark = if *value == question.answer { "=" } else { "~" };
            ["\n  ", mark, &gift_text(&self.lang.say_arg(label))].concat()
        };
        let answers: String = match question.choices.as_slice() {
            // Moodle takes a bare `#0` for no answer, and then imports nothing. `:0` is the tolerance.
            [] => format!("#{}:0", question.answer),
            choices => choices.iter().map(choice).chain(["\n".into()]).collect(),
        };
        let text = gift_text(&self.paragraphs(exercise).join(" "));
        format!("::bully-{}-{number:04}::[plain]{text} {{{answers}}}\n\n", self.seed)
    }

    fn json(&self, exercise: &Exercise) -> Json {
        let object = |fields: Vec<(&str, Json)>| {
            Json::Object(fields.into_iter().map(|(key, it)| (key.into(), it)).collect())
        };
        let value = |value: &str| match value.parse::<u32>() {
            Ok(number) => Json::Number(number.into()),
            Err(_) if value == NOBODY => Json::Null,
            Err(_) => Json::Text(value.into()),
        };
        let question = &exercise.question;
        let text = Json::Text(self.paragraphs(exercise).join(" "));
        let mut fields = vec![
            ("ask", Json::Text(question.ask.clone())),
            ("text", text),
            ("answer", value(&question.answer)),
        ];
        let choice = |(own, label): &(String, _)| {
            object(vec![("value", value(own)), ("text", Json::Text(self.lang.say_arg(label)))])
        };
        if !question.choices.is_empty() {
            fields.push(("choices", Json::List(question.choices.iter().map(choice).collect())));
        }
        let (scenario, level) = (exercise.scenario.to_tree(), value(exercise.level.name()));
        object(vec![
            ("scenario", scenario),
            ("level", level),
            ("questions", Json::List(vec![object(fields)])),
        ])
    }

    fn heading(&self, key: &'static str) -> String {
        format!("\\section*{{{}}}\n", latex::escape(&self.lang.say(&phrase!(key, self.seed))))
    }

    fn sheet(&self, exercises: &[Exercise]) -> Result<String> {
        let mut text = self.heading("bank.sheet");
        for (exercise, number) in exercises.iter().zip(1u32..) {
            let [rules, setting, question] =
                self.paragraphs(exercise).map(|paragraph| latex::escape(&paragraph));
            let choice = |(_, label): &(String, _)| {
                ["$\\bigcirc$~", &latex::escape(&self.lang.say_arg(label)), "\\quad "].concat()
            };
            let choices: String = exercise.question.choices.iter().map(choice).collect();
            let answer = if choices.is_empty() { "\\rule{3cm}{0.4pt}" } else { &choices };
            let diagram = tikz::picture(&self.blank_diagram(exercise)?, Palette::Grey);
            text += &format!(
                "\\noindent\\begin{{minipage}}{{\\linewidth}}\\raggedright\n\\textbf{{{number}.}} {{\\footnotesize {rules}\\par}}\\smallskip\n\
                 {setting}\\par\\smallskip\n\\textbf{{{question}}}\\par\\smallskip {answer}\\par\n{diagram}\\end{{minipage}}\\par\\bigskip\n"
            );
        }
        Ok(text)
    }

    fn blank_diagram(&self, exercise: &Exercise) -> Result<super::Drawing> {
        // Rounded up, so that the axis does not give away when the election ends.
        let to = exercise.scenario.until.map(|until| (until + 1).next_multiple_of(1_000));
        Export { to, shows_detection: false, is_blank: true, lang: self.lang, ..Export::default() }
            .draw(&exercise.scenario)
    }

    fn key(&self, exercises: &[Exercise]) -> String {
        let line = |(exercise, number): (&Exercise, u32)| {
            let answer = latex::escape(&self.lang.say_arg(&exercise.question.answer_label()));
            format!("\\noindent\\textbf{{{number}.}} {answer}\\par\n")
        };
        self.heading("bank.key") + &exercises.iter().zip(1..).map(line).collect::<String>()
    }
}

fn document(body: &str) -> String {
    format!(
        "\\documentclass[a4paper]{{article}}\n\\usepackage[margin=2cm]{{geometry}}\\usepackage{{tikz}}{}\n\
         \\begin{{document}}{}\n{body}\\end{{document}}\n",
        latex::encodings(body),
        latex::letters(body)
    )
}

fn gift_text(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.replace("->", "→").chars() {
        escaped.extend("\\:#={}~".contains(c).then_some('\\'));
        escaped.push(c);
    }
    escaped
}

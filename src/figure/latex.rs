//! Any text as LaTeX that pdfLaTeX, XeLaTeX and LuaLaTeX all typeset.

use std::collections::BTreeSet;

/// A letter's place in the T2A fonts.
fn cyrillic_slot(c: char) -> Option<u32> {
    let others = [
        ('Ё', 156),
        ('ё', 188),
        ('Є', 153),
        ('є', 185),
        ('І', 73),
        ('і', 105),
        ('Ї', 136),
        ('ї', 168),
        ('Ґ', 128),
        ('ґ', 160),
    ];
    match c {
        'А'..='я' => Some(192 + u32::from(c) - u32::from('А')),
        _ => others.into_iter().find(|&(letter, _)| letter == c).map(|(_, slot)| slot),
    }
}

/// Every engine has these, given what `encodings` and `letters` set up.
fn is_typeset_everywhere(c: char) -> bool {
    matches!(c, ' '..='~' | '¡'..='¬' | '®'..='ÿ' | 'Ą'..='ć' | 'Č'..='ď' | 'Ę'..='ě' | 'Ł'..='ń' | 'Ř'..='ś' | 'Š' | 'š' | 'Ź'..='ž' | '–' | '—' | '‘' | '’' | '“' | '”' | '…')
        || cyrillic_slot(c).is_some()
}

/// `\Uchar` exists only in the two engines that read Unicode.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\\' => escaped += r"\textbackslash{}",
            '~' => escaped += r"\textasciitilde{}",
            '^' => escaped += r"\textasciicircum{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            '"' => escaped += "''",
            '→' => escaped += r"$\to$",
            '−' => escaped += "$-$",
            '{' | '}' | '#' | '$' | '%' | '&' | '_' => escaped.extend(['\\', c]),
            // Braces keep `\item [` and ligatures such as `--` from forming.
            '[' | ']' | '`' | '-' => escaped.extend(['{', c, '}']),
            _ if c.is_control() || c.is_whitespace() => escaped.push(' '),
            // The encoding for Russian lacks these.
            'Ð' | 'ð' | 'Þ' | 'þ' | 'Ł' | 'ł' | 'ď' | 'Ą' | 'ą' | 'Ę' | 'ę' => {
                escaped += &format!(r"{{\ifdefined\Uchar\else\fontencoding{{T1}}\selectfont\fi {c}}}")
            }
            _ if is_typeset_everywhere(c) => escaped.push(c),
            // Without a font for it, one engine would stop and two would leave it out, so it gets its code.
            _ => {
                let code = u32::from(c);
                escaped += &format!(
                    r"\ifnum0\ifdefined\Uchar\iffontchar\font{code} 1\fi\fi=1 {c}\else(U+{code:04X})\fi{{}}"
                );
            }
        }
    }
    escaped
}

/// The preamble line that `body` needs under pdfLaTeX.
pub(super) fn encodings(body: &str) -> &'static str {
    if body.chars().any(|c| cyrillic_slot(c).is_some()) {
        r"\ifdefined\Uchar\else\usepackage[T1,T2A]{fontenc}\fi"
    } else if body.is_ascii() {
        ""
    } else {
        r"\ifdefined\Uchar\else\usepackage[T1]{fontenc}\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}\fi"
    }
}

/// What goes before `body` for the other two engines. Their default font has no Cyrillic, so unless the
/// document has a font that does, each such letter is taken from the fonts that pdfLaTeX uses.
pub(super) fn letters(body: &str) -> String {
    let used: BTreeSet<(u32, u32)> =
        body.chars().filter_map(|c| Some((c.into(), cyrillic_slot(c)?))).collect();
    if used.is_empty() {
        return String::new();
    }
    let slots: String = used.iter().map(|(code, slot)| format!(r"\bullyslot{{{code}}}{{{slot}}}")).collect();
    format!(
        r"\ifdefined\Uchar\sffamily\iffontchar\font1046 \else
\def\sfdefault{{lmss}}\fontencoding{{TU}}\sffamily
\def\bullyletter#1{{{{\IfFontSeriesContextTF{{bf}}{{\def\bullyface{{lasx}}}}{{\def\bullyface{{lass}}}}%
\font\bullyfont=\bullyface1000 at\csname f@size\endcsname pt\relax\bullyfont\char#1 }}}}%
\def\bullyslot#1#2{{\begingroup\lccode`\~=#1 \lowercase{{\endgroup\protected\def~}}{{\bullyletter{{#2}}}}\catcode#1=13 }}%
{slots}\fi\fi"
    )
}

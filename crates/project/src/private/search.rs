//! Knows private data by its shape, or by the name of what holds it.

use regex_lite::Regex;
use rustc_hash::FxHashSet;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    AgentUser,
    Email,
    Secret,
    Record,
    Org,
    Phone,
    Number,
    Name,
    Detail,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::AgentUser => "Agent user",
            Kind::Email => "E-mail address",
            Kind::Secret => "Token or password",
            Kind::Record => "Record id",
            Kind::Org => "Org address",
            Kind::Phone => "Phone number",
            Kind::Number => "Card, account or identity number",
            Kind::Name => "Person's name",
            Kind::Detail => "Address or date of birth",
        }
    }
}

/// What a line must have to be worth a search, the pattern, and a last test. The data is the pattern's one group.
type Shape = (Kind, fn(&str) -> bool, &'static str, fn(&str) -> bool);

const SHAPES: [Shape; 13] = [
    (
        Kind::AgentUser,
        |line| line.contains("agent_user"),
        r#"agent_user\s*:\s*["“]([^"”\s]+@[^"”\s]+)"#,
        is_real_address,
    ),
    (
        Kind::Secret,
        |line| line.contains("://") && line.contains('@'),
        r#"://[^\s/:@"]+:([^\s/@"{}]+)@"#,
        |_| true,
    ),
    (
        Kind::Email,
        has_inner_at,
        r"(?:\\[nrt])?((?:\w|[^\x00-\xbf\u2000-\u{10ffff}])(?:[\w.%+'-]|[^\x00-\xbf\u2000-\u{10ffff}])*@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]\w+)",
        is_real_address,
    ),
    (
        Kind::Secret,
        |line| has_word(line, 20),
        r"\b(00D\w{12,15}![\w.]{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?:[spr]k|gh[pousr]|github_pat|xox[a-z]|glpat|hf)[-_][\w-]{16,}|AKIA[A-Z0-9]{16}|AIza[\w-]{30,}|3MVG9[\w.]{30,}|5Aep[\w.]{30,})",
        has_digit,
    ),
    (
        Kind::Secret,
        |line| line.contains("Bearer") || line.contains("Basic"),
        r"\b(?:Bearer|Basic) +([\w.~+/!-]{12,}=*)",
        has_digit,
    ),
    (
        Kind::Secret,
        |line| line.contains(['=', ':']) && has_digit(line) || line.contains(" is "),
        r"(?i)(?:password|passcode|secret|token|api[_ -]?key|\bpin)(?: is |=|: )([^\s\x22\\&,;@{}]{3,}[^\s\x22\\&,;@{}.)])",
        has_digit,
    ),
    (Kind::Secret, |line| has_word(line, 32), r"([A-Za-z0-9+/]{32,}=*)", is_random),
    (
        Kind::Record,
        |line| has_word(line, 15) && line.contains('0'),
        r"(?:\\[nrt]|\b|_)([0-9a-zA-Z]{15}(?:[A-Z0-5]{3})?)(?:\b|_)",
        is_record,
    ),
    (
        Kind::Org,
        |line| line.contains("force") || line.contains("site.com"),
        r"([A-Za-z0-9-]+)(?:\.(?:sandbox|develop|scratch|demo))?\.(?:my\.salesforce(?:-sites)?|my\.site|(?:lightning|vf|file)\.force)\.com",
        |name| !name.starts_with("example"),
    ),
    (Kind::Number, |line| digits(line).len() >= 13, r"\b([2-6]\d{3}(?:[ -]?\d){9,15})\b", is_card),
    (
        Kind::Number,
        |line| digits(line).len() >= 9,
        r"\b(\d{3}-\d\d-\d{4}|\d{3}\.\d{3}\.\d{3}-\d\d|[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?\d{1,3})?)\b",
        |number| digits(number).len() >= 9 && !digits(number).contains("0000000"),
    ),
    (
        Kind::Phone,
        |line| digits(line).len() >= 8,
        r"(?:^|[^\w.+-])(\+\d[\d ().-]{6,16}\d|\(\d{2,4}\) ?\d{3,5}[ .-]?\d{4}|\d{3}[ .-]\d{3}[ .-]\d{3,4}|0[1-9]\d{1,3} \d{3,4} ?\d{3,4})\b",
        is_real_phone,
    ),
    (
        Kind::Name,
        |line| line.contains("name is ") || line.contains(" llamo ") || line.contains("nome é "),
        r"(?:[Mm]y name is|[Mm]e llamo|[Mm]eu nome é) ([^\s.,!?\x22]+(?: [A-Z][^\s.,!?\x22]*){0,3})",
        |_| true,
    ),
];

/// By how the name of a variable, an input or an output ends, without its underscores.
const HOLDERS: [(Kind, &str); 5] = [
    (Kind::Secret, "password passcode secret token apikey accesskey privatekey"),
    (Kind::Phone, "phone phonenumber mobile telefono telefone"),
    (Kind::Number, "ssn iban cardnumber accountnumber passport passportnumber taxid cpf"),
    (
        Kind::Name,
        "firstname lastname fullname surname customername contactname patientname guestname employeename membername",
    ),
    (
        Kind::Detail,
        "birth birthdate birthday dob street shippingaddress billingaddress homeaddress deliveryaddress postcode postalcode zipcode",
    ),
];

/// A name that is given a text, in a script or in JSON inside a string.
const GIVEN: &str = r#"(\w+)\\?"?\s*(?::\s*\w+\s+string\s*=|[:=]=?)\s*\\?"([^"\\]+)"#;

pub struct Search {
    patterns: Vec<Regex>,
    given: Regex,
    seen: FxHashSet<String>,
    found: Vec<(Kind, String)>,
}

impl Search {
    pub fn new() -> Self {
        let compile = |pattern| Regex::new(pattern).expect("the patterns are valid");
        let patterns = SHAPES.iter().map(|shape| compile(shape.2)).collect();
        Search { patterns, given: compile(GIVEN), seen: FxHashSet::default(), found: Vec::new() }
    }

    pub fn value(&mut self, name: &str, value: &Value) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.value(name, item)),
            Value::Object(members) => members.iter().for_each(|(name, member)| {
                self.line(name);
                self.value(name, member);
            }),
            Value::String(text) => {
                text.lines().for_each(|line| self.line(line));
                self.held(name, text);
            }
            Value::Number(number) => self.held(name, &number.to_string()),
            Value::Null | Value::Bool(_) => {}
        }
    }

    pub fn finish(self) -> Vec<(Kind, String)> {
        self.found
    }

    fn line(&mut self, line: &str) {
        let mut taken: Vec<std::ops::Range<usize>> = Vec::new();
        for (index, (kind, is_worth_it, _, is_it)) in SHAPES.into_iter().enumerate() {
            let matches = is_worth_it(line).then(|| self.patterns[index].captures_iter(line));
            let mut hits: Vec<_> = matches.into_iter().flatten().filter_map(|groups| groups.get(1)).collect();
            // Part of a token can look like an id, and an earlier shape knows better.
            hits.retain(|hit| {
                let before = taken.partition_point(|range| range.start < hit.end());
                is_it(hit.as_str()) && taken[..before].last().is_none_or(|range| range.end <= hit.start())
            });
            hits.iter().for_each(|hit| self.add(kind, hit.as_str()));
            taken.extend(hits.iter().map(|hit| hit.range()));
            taken.sort_unstable_by_key(|range| range.start);
        }
        let mut names = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        if line.contains('"') && names.any(|name| holder(name).is_some()) {
            let given: Vec<_> = self.given.captures_iter(line).map(|groups| groups.extract().1).collect();
            given.into_iter().for_each(|[name, text]| self.held(name, text));
        }
    }

    fn held(&mut self, name: &str, text: &str) {
        // The mock's own results, and our stand-ins, are nobody's.
        let is_filler =
            ["sample ", "redacted", "2030-06", "{!", "<"].iter().any(|start| text.starts_with(start))
                || text == "Sam"
                || text.ends_with("-1042");
        let is_it = |kind: &Kind| match kind {
            Kind::Phone => digits(text).len() >= 7 && is_real_phone(text),
            Kind::Number | Kind::Detail => has_digit(text) && text.len() >= 4,
            Kind::Secret => text.len() >= 6 || has_digit(text) && text.len() >= 4,
            _ => true,
        };
        if let Some(kind) = holder(name).filter(|_| !is_filler).filter(is_it) {
            self.add(kind, text.trim());
        }
    }

    fn add(&mut self, kind: Kind, text: &str) {
        // A reply greets by the first name alone, so each word of a name stands by itself.
        let is_name = |word: &&str| {
            word.starts_with(char::is_uppercase) && word.chars().count() > 1 && !word.starts_with("Person")
        };
        let parts = match kind {
            Kind::Name => text.split([' ', ',', '.']).filter(is_name).collect(),
            _ => vec![text],
        };
        for part in parts.into_iter().filter(|part| !part.is_empty() && !part.starts_with("redacted")) {
            if self.seen.insert(part.to_owned()) {
                self.found.push((kind, part.to_owned()));
            }
        }
    }
}

fn holder(name: &str) -> Option<Kind> {
    let ends_with = |ending: &str| {
        let mut letters = name.trim_end_matches("__c").bytes().rev().filter(|&letter| letter != b'_');
        ending
            .bytes()
            .rev()
            .all(|wanted| letters.next().is_some_and(|letter| letter.eq_ignore_ascii_case(&wanted)))
    };
    HOLDERS
        .into_iter()
        .find(|(_, endings)| name.len() > 2 && endings.split(' ').any(ends_with))
        .map(|(kind, _)| kind)
}

pub fn digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|letter| letter.is_ascii_digit())
}

/// Whether it has a word this long, with a digit in it.
fn has_word(line: &str, length: usize) -> bool {
    line.split_ascii_whitespace().any(|word| word.len() >= length && has_digit(word))
}

/// A reference also has an `@`, but after a space or a sign.
fn has_inner_at(line: &str) -> bool {
    line.match_indices('@')
        .any(|(at, _)| line[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_'))
}

/// The domains that are kept for examples belong to nobody.
fn is_real_address(address: &str) -> bool {
    let domain = format!(".{}", address.rsplit('@').next().unwrap_or_default().to_lowercase());
    let reserved = [".example.com", ".example.org", ".example.net", ".example", ".invalid", ".test"];
    let is_reference = [".variables.", ".outputs.", ".actions.", ".subagent.", ".topic."]
        .iter()
        .any(|start| domain.starts_with(start));
    !is_reference && !reserved.iter().any(|ending| domain.ends_with(ending))
}

/// Those with 555-01 are kept for fiction.
fn is_real_phone(number: &str) -> bool {
    let digits = digits(number);
    (7..=15).contains(&digits.len()) && !digits.contains("55501")
}

/// An id names its object in three characters and its server in two or three, and then counts, from zeros.
fn is_record(id: &str) -> bool {
    let is_code = id.as_bytes()[..3].iter().any(u8::is_ascii_digit);
    is_code
        && id[5..].starts_with("00") | id[6..].starts_with("00")
        && id[3..15].contains(char::is_alphabetic)
        && !id.contains("000000000")
}

fn is_card(number: &str) -> bool {
    let worth = |(place, digit): (usize, u8)| match (place % 2, usize::from(digit - b'0')) {
        (0, digit) => digit,
        (_, digit) => digit * 2 / 10 + digit * 2 % 10,
    };
    let digits = digits(number);
    digits.bytes().rev().enumerate().map(worth).sum::<usize>() % 10 == 0 && !digits.contains("0000000")
}

/// Words and paths do not keep changing between digits, capitals and small letters.
fn is_random(text: &str) -> bool {
    let class = |letter: u8| (letter.is_ascii_digit(), letter.is_ascii_uppercase());
    let changes = text.as_bytes().windows(2).filter(|pair| class(pair[0]) != class(pair[1])).count();
    digits(text).len() >= 3 && changes * 3 >= text.len()
}

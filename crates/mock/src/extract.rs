//! Finds the value of an input in what the user wrote.

use crate::cues::yes_or_no;
use crate::words::{has_any, is_filler, plain, spoken, stem};
use serde_json::json;
use tableread_language::program::{Declaration, Scalar};
use tableread_runtime::value::{Value, number};

/// What sort of value an input wants, judged by its type, its name or else its description.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sort {
    Email,
    Phone,
    Date,
    Time,
    Identifier,
    Number,
    Flag,
    Person,
    Place,
    /// The user's own words: a query, a reason, a summary.
    Words,
    Other,
}

const NAMED_SORTS: [(Sort, &str); 8] = [
    (Sort::Email, "email*, e mail, mail, correo"),
    (Sort::Phone, "phone, mobile, telephone, telefon*, celular"),
    (
        Sort::Words,
        "query, question, message, description, text, summary, subject, reason, details, input, request, issue, problem, comment*, feedback, \
         note*, search, keyword*, topic, utterance, content, prompt, consulta, pregunta, mensaje, descri*, motivo, pergunta, mensagem",
    ),
    (Sort::Date, "date, day, dob, checkin, checkout, birthdate, birthday, deadline, fecha, dia"),
    (Sort::Time, "time, hour, hora, horario"),
    (
        Sort::Identifier,
        "id, ids, number, num, code, reference, ref, sku, pin, zip, postcode, key, token, otp, numero, codigo, folio, vin, serial, plate, placa, iban, rfc, curp, nif, cedula, cpf, dni, rut",
    ),
    (
        Sort::Place,
        "city, location, destination, origin, country, address, street, region, ciudad, direccion, cidade, endereco",
    ),
    (Sort::Person, "name, firstname, lastname, surname, nombre, apellido, nome"),
];

const DAYS: &str = "today, tomorrow, yesterday, tonight, monday, tuesday, wednesday, thursday, friday, saturday, sunday, hoy, manana, lunes, martes, \
    miercoles, jueves, viernes, sabado, domingo, hoje, amanha";
const MONTHS: &str = "jan, january, feb, february, march, apr, april, may, june, july, aug, august, sep, sept, september, oct, october, nov, \
    november, dec, december, enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre";
const COUNTS: [&str; 10] = [
    "one",
    "two, dos, dois",
    "three, tres",
    "four, cuatro, quatro",
    "five, cinco",
    "six, seis",
    "seven, siete",
    "eight, ocho",
    "nine, nueve",
    "ten, diez",
];

impl Sort {
    pub fn of(input: &Declaration) -> Sort {
        let name = spoken(&input.name);
        match scalar(input) {
            Some(Scalar::Boolean) => Sort::Flag,
            Some(Scalar::Number | Scalar::Integer | Scalar::Long | Scalar::Currency) => Sort::Number,
            Some(Scalar::Date | Scalar::DateTime | Scalar::Timestamp) => Sort::Date,
            Some(Scalar::Time) => Sort::Time,
            Some(Scalar::Id) => Sort::Identifier,
            // The last word of a name says most: `email_subject` is a subject, and `issue_id` an id.
            _ => (name.rsplit(' ').find_map(Sort::named))
                .or_else(|| {
                    plain(input.description())
                        .split(' ')
                        .take(4)
                        .filter_map(Sort::named)
                        .find(|sort| !matches!(sort, Sort::Words | Sort::Person))
                })
                .unwrap_or(Sort::Other),
        }
    }

    fn named(word: &str) -> Option<Sort> {
        NAMED_SORTS.iter().find(|(_, words)| has_any(word, words)).map(|(sort, _)| *sort)
    }
}

/// The type of its values. Salesforce declares some plain ones as an `object` with a Lightning type.
pub(crate) fn scalar(declaration: &Declaration) -> Option<Scalar> {
    Some(
        match (
            declaration.ty?.scalar,
            declaration
                .settings
                .text("complex_data_type_name")
                .and_then(|name| name.strip_prefix("lightning__")),
        ) {
            (Scalar::Object, Some("integerType")) => Scalar::Integer,
            (Scalar::Object, Some("numberType" | "doubleType")) => Scalar::Number,
            (Scalar::Object, Some("currencyType")) => Scalar::Currency,
            (Scalar::Object, Some("booleanType")) => Scalar::Boolean,
            (Scalar::Object, Some("dateType")) => Scalar::Date,
            (Scalar::Object, Some("dateTimeType" | "dateTimeStringType")) => Scalar::DateTime,
            (Scalar::Object, Some("recordIdType")) => Scalar::Id,
            (Scalar::Object, Some("textType" | "richTextType" | "multilineTextType" | "urlType")) => {
                Scalar::String
            }
            (written, _) => written,
        },
    )
}

/// A message, with the words that other inputs have already taken marked.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    message: &'a str,
    words: Vec<&'a str>,
    taken: Vec<bool>,
}

impl<'a> Reader<'a> {
    pub fn new(message: &'a str) -> Self {
        let words: Vec<_> = message
            .split_whitespace()
            .map(|word| word.trim_matches(|mark: char| !mark.is_alphanumeric() && mark != '+'))
            .collect();
        Reader { message, taken: vec![false; words.len()], words }
    }

    /// Keeps a number or a code from being read again.
    pub fn set_aside(&mut self, value: &str) {
        let is_code = value.contains(|digit: char| digit.is_ascii_digit()) && !value.contains('@');
        if let Some(at) =
            (0..self.words.len()).find(|&at| is_code && !self.taken[at] && self.words[at] == value)
        {
            self.taken[at] = true;
        }
    }

    /// A value that the message plainly holds. `was_asked` says that the message answers a question about it.
    pub fn read(&mut self, input: &Declaration, was_asked: bool) -> Option<Value> {
        let sort = Sort::of(input);
        let found = self.choice(input).or_else(|| self.find(sort, input, was_asked));
        let whole = self.message.trim().trim_end_matches(['.', '!']);
        let text = match sort {
            Sort::Flag => return yes_or_no(self.message).filter(|_| was_asked).map(Value::Bool),
            Sort::Number => {
                return found.and_then(|text| amount(&text)).map(|amount| shaped(number(amount), input));
            }
            Sort::Email | Sort::Phone => found?,
            Sort::Identifier if self.words.len() > 1 => found?,
            _ => found.or_else(|| (was_asked && !whole.is_empty()).then(|| whole.to_owned()))?,
        };
        Some(shaped(text.into(), input))
    }

    fn find(&mut self, sort: Sort, input: &Declaration, was_asked: bool) -> Option<String> {
        let label = self.after_label(input);
        let has_digit = |word: &str| word.contains(|digit: char| digit.is_ascii_digit());
        let is_date =
            |word: &str| word.split(['-', '/', '.']).filter(|part| part.parse::<u16>().is_ok()).count() == 3;
        let is_time = |word: &str| {
            has_digit(word)
                && (word.contains(':')
                    || word.to_lowercase().ends_with("am")
                    || word.to_lowercase().ends_with("pm"))
        };
        match sort {
            Sort::Email => self.take(label, |word| {
                word.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'))
            }),
            Sort::Phone => self
                .run(|word| has_digit(word) && !word.contains(char::is_alphabetic))
                .filter(|digits| digits.len() >= 7),
            Sort::Date => self
                .take(label, |word| is_date(word) || has_any(&plain(word), DAYS))
                .or_else(|| self.day_of_month()),
            Sort::Time => self.take(label, is_time),
            Sort::Number => self.take(label, |word| {
                amount(word).is_some() && (was_asked || has_digit(word) || !word.eq_ignore_ascii_case("one"))
            }),
            Sort::Identifier => self.take(label, |word| {
                has_digit(word) && word.len() >= 3 && !word.contains('@') && !is_date(word) && !is_time(word)
            }),
            Sort::Person if is_personal(input) => self
                .name_after("name is, i m, i am, this is, call me, me llamo, soy, nombre es, nome e, sou")
                .or_else(|| self.opening_name()),
            Sort::Place => label
                .and_then(|at| self.phrase(at))
                .or_else(|| self.name_after("in, to, from, at, for, near, en, em, para")),
            Sort::Person | Sort::Other => label.and_then(|at| self.phrase(at)).or_else(|| self.quoted()),
            Sort::Words | Sort::Flag => None,
        }
    }

    /// One of the values that the description lists, as in "tier (standard, premium)".
    fn choice(&self, input: &Declaration) -> Option<String> {
        let text = plain(self.message);
        choices(input.description())
            .into_iter()
            .find(|choice| has_any(&text, &plain(choice)))
            .map(str::to_owned)
    }

    /// Where the value stands if the user names the input, as in "order number is …".
    fn after_label(&self, input: &Declaration) -> Option<usize> {
        let name = spoken(&input.name);
        let is_label =
            |word: &str| name.split(' ').any(|part| !is_filler(part) && stem(part) == stem(&plain(word)));
        let at = self.words.iter().rposition(|word| is_label(word))?;
        let is_linked =
            self.words.get(at + 1).is_some_and(|word| has_any(&plain(word), "is, es, e, of, called, named"));
        let is_named = self.message.contains(&format!("{}:", self.words[at]))
            || self.words.get(at + 1).is_some_and(|word| !word.starts_with(char::is_lowercase));
        (is_linked || is_named).then_some(at + 1 + usize::from(is_linked))
    }

    /// The first free word that fits, from `start` on or else anywhere.
    fn take(&mut self, start: Option<usize>, fits: impl Fn(&str) -> bool) -> Option<String> {
        let mut places = (start.unwrap_or(0)..self.words.len()).chain(0..self.words.len());
        let at = places.find(|&at| !self.taken[at] && fits(self.words[at]))?;
        self.taken[at] = true;
        Some(self.words[at].to_owned())
    }

    /// The first run of free words that fit.
    fn run(&mut self, fits: impl Fn(&str) -> bool) -> Option<String> {
        let start = (0..self.words.len()).find(|&at| !self.taken[at] && fits(self.words[at]))?;
        self.run_from(start, fits)
    }

    fn run_from(&mut self, start: usize, fits: impl Fn(&str) -> bool) -> Option<String> {
        let written: Vec<&str> = self.message.split_whitespace().collect();
        let mut end = start;
        while end < self.words.len() && !self.taken[end] && fits(self.words[end]) {
            self.taken[end] = true;
            end += 1;
            if written[end - 1].ends_with([',', '.', ';', '?', '!']) {
                break;
            }
        }
        (end > start).then(|| self.words[start..end].join(" "))
    }

    fn phrase(&mut self, start: usize) -> Option<String> {
        self.run_from(start, |word| !word.is_empty() && !is_filler(&plain(word)))
    }

    /// Capitalised words that follow one of the `leads`.
    fn name_after(&mut self, leads: &str) -> Option<String> {
        let follows_lead = |at: usize| {
            let before = format!(" {}", plain(&self.words[at.saturating_sub(2)..at].join(" ")));
            leads.split(", ").any(|lead| before.ends_with(&format!(" {lead}")))
        };
        let is_name = |word: &str| {
            word.starts_with(char::is_uppercase)
                && word != "I"
                && !has_any(&plain(word), DAYS)
                && !has_any(&plain(word), MONTHS)
        };
        let start = (1..self.words.len())
            .find(|&at| !self.taken[at] && is_name(self.words[at]) && follows_lead(at))?;
        self.run_from(start, is_name)
    }

    /// "Ana Ruiz, ana@example.com".
    fn opening_name(&mut self) -> Option<String> {
        let opening: Vec<_> = self.message.split(',').next()?.split_whitespace().collect();
        let is_name = |word: &&str| word.starts_with(char::is_uppercase) && !is_filler(&plain(word));
        let is_contact =
            self.message.contains('@') && (1..=4).contains(&opening.len()) && !opening.concat().contains('@');
        if is_contact && opening.iter().all(is_name) { self.run_from(0, |_| true) } else { None }
    }

    /// "March 15th" or "15 March".
    fn day_of_month(&mut self) -> Option<String> {
        let is_day = |at: usize| {
            self.words.get(at).is_some_and(|word| word.starts_with(|digit: char| digit.is_ascii_digit()))
        };
        let month = (0..self.words.len()).find(|&at| {
            !self.taken[at]
                && has_any(&plain(self.words[at]), MONTHS)
                && (is_day(at + 1) || at > 0 && is_day(at - 1))
        })?;
        let start = if is_day(month + 1) { month } else { month - 1 };
        self.taken[start..start + 2].fill(true);
        Some(self.words[start..start + 2].join(" "))
    }

    fn quoted(&self) -> Option<String> {
        let mut parts = self.message.split(['"', '“', '”']);
        parts.nth(1).filter(|text| parts.next().is_some() && !text.is_empty()).map(str::to_owned)
    }
}

/// Whether two names may be for one thing, as `order_id` and `orderNumber` are.
pub(crate) fn are_alike(left: &str, right: &str) -> bool {
    let [left, right] = [left, right].map(|name| {
        let name = spoken(name);
        name.split(' ')
            .filter(|word| !has_any(word, "id, number, num, code, numero, codigo, record, input, value"))
            .map(stem)
            .collect::<Vec<_>>()
    });
    left.is_empty() || right.is_empty() || left.iter().any(|word| right.contains(word))
}

/// Whether a `name` is a person's, rather than a product's or a company's.
pub(crate) fn is_personal(input: &Declaration) -> bool {
    let name = spoken(&input.name);
    !name.contains(' ')
        || has_any(
            &name,
            "first, last, full, user, customer, member, guest, contact, patient, client, cliente, caller, employee",
        )
}

/// The short alternatives that a description lists in parentheses, after a colon or after "either".
pub(crate) fn choices(description: &str) -> Vec<&str> {
    let listed = ["(", ": ", "ither "]
        .iter()
        .find_map(|opener| description.split_once(opener))
        .map_or("", |(_, rest)| rest);
    let listed = listed.split(')').next().unwrap_or_default().trim_start_matches("e.g.");
    let items = listed
        .split([',', '/', '|'])
        .flat_map(|part| part.split(" or "))
        .map(|item| item.trim_matches(|mark: char| !mark.is_alphanumeric()));
    let items: Vec<_> = items.filter(|item| !item.is_empty() && *item != "etc").collect();
    if items.len() > 1 && items.iter().all(|item| item.split(' ').count() <= 3) { items } else { Vec::new() }
}

fn amount(word: &str) -> Option<f64> {
    let counted =
        COUNTS.iter().position(|names| has_any(&plain(word), names)).map(|index| index as f64 + 1.0);
    // A comma before exactly three digits groups thousands; any other marks a fraction.
    let is_grouped =
        word.split(',').skip(1).all(|group| group.split('.').next().is_some_and(|digits| digits.len() == 3));
    let digits = word.replace(',', if is_grouped { "" } else { "." });
    counted.or_else(|| {
        tableread_language::program::decimal(&digits)
            .filter(|_| word.starts_with(|digit: char| digit.is_ascii_digit()))
    })
}

/// One value, in the shape of the input's type.
pub(crate) fn shaped(value: Value, input: &Declaration) -> Value {
    let Some(ty) = input.ty else { return value };
    let item = if scalar(input) == Some(Scalar::Object) { json!({"value": value}) } else { value };
    if ty.is_list { json!([item]) } else { item }
}

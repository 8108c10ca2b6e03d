//! Cuts text into words that can be compared, in any language.

use rustc_hash::FxHashSet;
use std::sync::LazyLock;
use tableread_language::program::title_case;

/// Words that say nothing about a topic, in English, Spanish, Portuguese, French and German.
const FILLER: &str = "a about all also am an and any are as at be been but by can could d did do does for from get got had has have he her \
    hi hello hey thanks hola buenas buenos gracias porfa oi ola obrigado obrigada tell know give show let make take many much more most than thing things \
    dime saber gustaria queria podria pueden tiene tienen hacer hago ser fue era muy bien todo otra otro donde cuando cuanto cuanta quien porque desde hasta \
    nadie alguna algun alguno poder voy va vamos ir dan dame deseo ando buscando estamos somos podeis teneis ocupo pa q x vcs ta u ur ppl whats cant dont \
    hoy ahora hace les ese esa eso unos unas ustedes usted voces tem ter fazer faco foi muito onde quando quanto ate pra pelo pela nas ja mais \
    here his how i if im in into is it its just like ll m may me my need no not now of on once only or our please re s she should so some t that \
    the their them then there these they this those to up us use used user users ve want wants was we were what when where which who why will with would yes you your \
    al como con cual cuales de del el ella en es esta este esto estoy favor hay la las le lo los mas mi mis necesito nos o para pero por puede \
    puedes puedo que quiero quisiera se si sin sobre son su sus te tengo tu un una uno usuario y ya yo \
    ao com da das dos e em essa esse estou eu gostaria isso meu minha na nao os ou pode posso preciso qual quero seu sua tenho um uma voce \
    au avec ce des du est et il je les ma mes mon pas pour qui sur une veux vous \
    das dem den der die ein eine ich ist mein meine mit mochte nicht sie und von zu";

/// Words are compared by this many letters, which stands in for a stemmer in other languages.
const STEM: usize = 5;

/// Lower case, without accents, and with every run of other characters as one space.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars().flat_map(char::to_lowercase) {
        match letter {
            'á' | 'à' | 'â' | 'ã' | 'ä' | 'å' => plain.push('a'),
            'é' | 'è' | 'ê' | 'ë' => plain.push('e'),
            'í' | 'ì' | 'î' | 'ï' => plain.push('i'),
            'ó' | 'ò' | 'ô' | 'õ' | 'ö' => plain.push('o'),
            'ú' | 'ù' | 'û' | 'ü' => plain.push('u'),
            'ñ' => plain.push('n'),
            'ç' => plain.push('c'),
            '\u{300}'..='\u{36f}' => {}
            _ if letter.is_alphanumeric() => plain.push(letter),
            _ if plain.is_empty() || plain.ends_with(' ') => {}
            _ => plain.push(' '),
        }
    }
    plain.truncate(plain.trim_end().len());
    plain
}

/// A name such as `orderId` or `Input:order_id` as plain words.
pub fn spoken(name: &str) -> String {
    plain(&title_case(name.trim_start_matches("Input:").trim_end_matches("__c")))
}

/// Whether plain `text` has one of the comma-separated `phrases`. One that ends in `*` may be the start of a word.
pub fn has_any(text: &str, phrases: &str) -> bool {
    phrases.split(',').map(str::trim).filter(|phrase| !phrase.is_empty()).any(|phrase| {
        let start = phrase.trim_end_matches('*');
        // Most phrases are absent, and that is much quicker to find out than where one is.
        text.contains(start)
            && text.match_indices(start).any(|(at, _)| {
                let is_gap = |byte: Option<&u8>| byte.is_none_or(|byte| *byte == b' ');
                is_gap(text.as_bytes()[..at].last())
                    && (start != phrase || is_gap(text.as_bytes().get(at + start.len())))
            })
    })
}

pub(crate) fn is_filler(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| FILLER.split(' ').collect());
    WORDS.contains(word)
}

/// A word without its ending. The list is for English, Spanish and Portuguese at once.
pub fn root(word: &str) -> &str {
    const ENDINGS: [&str; 44] = [
        "aciones", "ations", "acion", "ation", "acoes", "iendo", "ieron", "acao", "aron", "aram", "ando",
        "endo", "amos", "emos", "ados", "adas", "idos", "idas", "arme", "arlo", "arla", "arle", "arse",
        "ing", "ado", "ada", "ido", "ida", "ar", "er", "ir", "an", "en", "am", "ou", "ei", "ed", "es", "as",
        "os", "s", "a", "e", "o",
    ];
    ENDINGS.iter().find_map(|ending| word.strip_suffix(ending).filter(|rest| rest.len() >= 3)).unwrap_or(word)
}

pub fn stem(word: &str) -> String {
    root(word).chars().take(STEM).collect()
}

/// The stems of the words that carry meaning. Scripts without spaces give pairs of characters.
pub fn terms(text: &str) -> Vec<String> {
    let mut terms = Vec::new();
    for word in plain(text).split(' ').filter(|word| !word.is_empty() && !is_filler(word)) {
        if word.chars().any(|letter| matches!(letter, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}')) {
            let letters: Vec<char> = word.chars().collect();
            terms.extend(letters.windows(2.min(letters.len())).map(String::from_iter));
        } else if !word.starts_with(|first: char| first.is_ascii_digit()) {
            terms.push(stem(word));
        }
    }
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_word_share_a_term() {
        assert_eq!(terms("Where are my ORDERS? I ordered a devolución"), ["order", "order", "devol"]);
        assert_eq!(terms("注文状況"), ["注文", "文状", "状況"]);
        assert_eq!(spoken("Input:customerId"), "customer id");
    }
}

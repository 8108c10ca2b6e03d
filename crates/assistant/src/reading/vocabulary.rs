//! The English that more than one reader needs.

use std::collections::HashSet;
use std::sync::LazyLock;

pub const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen twenty";
pub const ORDINALS: &str = "second third fourth fifth sixth seventh eighth ninth tenth";

pub const CUES: &str = "verification verified variable subagent escalate transition require boolean \
    failures attempts instruction description action topic";

/// Each line has words that people use for one another.
pub const SYNONYMS: [&str; 9] = [
    "get look find fetch retrieve read check see view",
    "party group table people guests diners covers size",
    "owe due bill balance debt outstanding",
    "total sum amount",
    "data gb gigabytes gigs",
    "leave vacation holiday pto",
    "attempt try",
    "tier level membership rank",
    "outage down",
];

pub const IRREGULAR: [(&str, &str); 17] = [
    ("lost", "lose"),
    ("withdrawn", "withdraw"),
    ("owed", "owe"),
    ("owing", "owe"),
    ("sent", "send"),
    ("paid", "pay"),
    ("payment", "pay"),
    ("payments", "pay"),
    ("found", "find"),
    ("bought", "buy"),
    ("tries", "try"),
    ("parties", "party"),
    ("failure", "fail"),
    ("failures", "fail"),
    ("remaining", "left"),
    ("lookup", "look"),
    ("lookups", "look"),
];

const USERS: &str = "user|users|customer|customers|client|clients|caller|callers|guest|guests|people|\
    person|someone|somebody|anyone|anybody|everyone|everybody|rider|riders|player|players|member|\
    members|employee|employees|applicant|applicants|visitor|visitors|shopper|shoppers|diner|diners|\
    reader|readers|borrower|borrowers|patron|patrons|patient|patients|adopter|adopters|subscriber|\
    subscribers|folks|staff|they|them|he|she|him|her|whoever|those";

/// Words whose loss changes no request. No word of denial or comparison is among them.
const IDLE: &str = "a an the this that these any some my our your their his its it itself themselves we us \
    i me you 's is are am was were be been being has have had having do does did doing done will would \
    shall should can could may might must need needs needed want wants like to of for in on at by with \
    from into onto as about up out off over there theres here and also then so too just still already \
    currently now ever even really actually always please kindly thanks ok okay who whose which what \
    where when whenever if once get gets got getting make makes making made go goes going gone take \
    takes taking taken give gives giving given use uses using used run runs running ran call calls \
    calling called invoke invoked invoking able try tries trying agent bot assistant model script \
    conversation chat thing things something anything way own action actions tool tools subagent \
    subagents topic topics variable variables value step sure say automatically straight right away \
    immediately directly simply properly somehow maybe perhaps ideally yourself anyway fire fires fired \
    execute executes executed perform performs performed e.g i.e , . ; : ! ? - — – { } ` £ % {!";

pub fn is_idle(key: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| IDLE.split_whitespace().chain(USERS.split('|')).collect());
    WORDS.contains(key)
}

pub const CLASSES: &[(&str, &str)] = &[
    ("$mark", ",|.|;|:|!|?|-|—|–"),
    ("$the", "the|a|an|my|our|your|their|his|her|its|this|that|any|some"),
    ("$user", USERS),
    ("$agent", "[the|my|our|this] (agent|bot|assistant|model)|it|we|you"),
    ("$should", "should|must|shall|ought to|(need|needs|has|have) to"),
    ("$not", "not|no one|no longer|no|never|nobody|none|nothing"),
    (
        "$if",
        "if|when|whenever|once|as soon as|in case|provided [that]|(as|so) long as|while|\
            any time|anytime|every time|each time",
    ),
    ("$subagent", "subagent|sub agent|topic"),
    ("$action", "action|tool|function"),
    ("$variable", "variable|var"),
    ("$kind", "$subagent|$action|$variable"),
    (
        "$courtesy",
        "please|pls|plz|kindly|hi|hey|hello|ok|okay|now|also|just|then|next|so|and|$mark|\
            (can|could|would|will) (you|we)|would you mind|(i|id|we) [would|will|also|really|\
            just] (like|love|want|need) (you to|to|it if you could)|is it possible to|let 's|\
            lets|go ahead and|help me [to]|i think|it would be (good|great|nice|handy) (to|if)|\
            how about|what about|(we|you) should|make (sure|it so) [that]|ensure [that]",
    ),
    (
        "$add",
        "add|adding|create|creating|make|build|define|declare|introduce|insert|include|write|\
            set up|setup|put in|put|spin up|wire up|hook up|give|need|needs|want|wants|like|\
            love|have|get|use|be|stub out|scaffold|generate|start|keep|throw in|drop in|(split|\
            break|carve) (out|off)|do with|implement|stick|put together|knock up|draft|prepare|\
            configure|attach|register|establish|initiali*|require|open|try adding",
    ),
    (
        "$speak",
        "tell*|say|mention*|offer*|remind*|warn*|suggest*|recommend*|explain*|apologi*|thank|\
            thanks|greet*|congratulat*|inform*|advis*|encourag*|point out|let $user know|\
            reassur*|promote|upsell|answer|reply|respond|speak in|urge|invite|wish|welcome|\
            emphasi*|stress",
    ),
    (
        "$human",
        "[$the] (human [being|agent|colleague|rep|representative|operator|support]|humans|\
            (real|live|actual) (person|people|human|agent|rep|support|chat)|representative|rep|\
            operator|supervisor|colleague|member of (staff|the team)|staff member|(support|\
            service) (team|agent|staff|rep))|(a|the) [duty] manager|a person|(to|with|\
            in) (someone|somebody|staff|support|people|(a|an|our|the) (agent|technician|expert|\
            adviser|advisor|volunteer|librarian|team|manager|engineer|receptionist)|[the|our|\
            a] [_] _ (team|staff|department|queue))",
    ),
    (
        "$send",
        "route|routes|routed|routing|send|sends|sent|sending|hand|hands|handed|handing|\
            handoff|handover|transfer*|transition*|pass|passes|passed|forward*|redirect*|direct|\
            directed|move|moves|moved|switch*|jump*|go|goes|going|return|returns|returning|\
            connect*|link|linked|bounce*|kick*|(take|bring|put|point|get|drop|push|steer) $user|\
            refer*|bring in|loop in|pull in|call in|head|proceed|continue",
    ),
    (
        "$along",
        "it|[the] $user|[the] (conversation|chat|call|case|control)|straight|right|directly|back|\
            off|over|on|through|along|across",
    ),
    (
        "$end",
        "(end|close|finish|terminate|stop|ending) [the|their] (session|conversation|chat|\
            call)|end_session|hang up",
    ),
    ("$reason", "so that|because|since|so (it|we|they|i|the|nobody|no one|$user)|to (stop|prevent|avoid)"),
    (
        "$verify",
        "verif*|authenticat*|unverified|unauthenticated|unidentified|anonymous|strangers|\
            auth|kyc|identified|identify|identifying|identification|identity|identities|\
            id check*|id (is|has been) (check*|confirm*)|security (check*|question*)|vetted|vet|\
            (check*|show*|confirm*) [$the] [$user] ['s] id|(log*|sign*) in|login|(prov*|\
            confirm*|know*|check*|establish*|sure) who [$the] ($user|it|we) (are|is|\
            's) [talking to|dealing with]",
    ),
    ("$more", "(more|greater|higher|larger|bigger|longer|older) than|over|above|exceed*|beyond|past|tops|>"),
    ("$less", "(less|fewer|lower|smaller|shorter|younger) than|under|below|beneath|short of|<"),
    (
        "$wish",
        "ask|asks|asked|asking|want|wants|wanted|wish*|say|says|said|mention*|request|\
            requests|complain*|insist*|talk*|question*|seem*|sound*|would like|needs|bring* up|\
            report*|angry|upset|frustrated|unhappy|rude|confused|abusive|(is|'s) about",
    ),
];

export const DEPRECATES =
  /deprecat|obsolete|legacy status|\b(?:is|are) now legacy|maintenance mode|no longer (?:be )?(?:recommended|maintained)/i;
export const SHUTS_DOWN = new RegExp(
  [
    /shut(?:s|ting)?[ -]?(?:down|off)|\bretir|sunset|\bremov(?:e|ed|es|al|ing)\b|discontinu|decommission/,
    /end[ -]of[ -](?:life|support)|\bEOL\b|last day|(?:availab|support|work)\w* (?:only )?(?:until|through)\b/,
    /(?:turn|switch)(?:ed|ing)? off|phas(?:ed?|ing) out|go(?:es|ing)? away|\bdrop(?:s|ped|ping)? (?:the )?(?=\ufffc)/,
    /no longer (?:be )?(?:availab|support|work|accept|serve|access|respond|offered|provided|usable)/,
    /(?:stop|cease)s? (?:to )?(?:work|serv|accept|support|respond|function|offer)/,
    /(?:drop(?:s|ped|ping)?|end(?:s|ed|ing)?) support|(?:support|access|availability)\b.{0,60}\b(?:ends?|ended|dropped)\b/,
    /\b(?:be|been|was|were) (?:disabled|withdrawn|terminated|deactivated)|\bbec[oa]mes? (?:unavailable|unsupported)/,
    /\b(?:is|are) (?:now )?unsupported|(?<=\ufffc )(?:will )?expire[sd]? on\b/,
    /will (?:fail|return (?:HTTP |an? )?(?:404|410|errors?))|\b410 Gone/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);
export const RETIRES = new RegExp(`${SHUTS_DOWN.source}|${DEPRECATES.source}`, "i");
export const ANNOUNCES = /announc|notifi|emailed|releas|launch|introduc/i;
export const RELEASES =
  /\b(?:new|added|introduc\w+|launch\w*|released?|now (?:generally )?available|generally available)\b/i;
export const SPARES =
  /(?:\bnot|n't|\bnever|no plans? to|no longer) (?:(?:be|being|been|yet|currently|going to|planning to|scheduled for) ){0,3}(?:deprecat|retir|remov|shut|sunset|discontinu|affect|impact|going away|chang)|unaffected|unchanged|un-?deprecat|(?:remains?|stays?|still|continues? to(?: be)?) (?:fully )?(?:availab|support|work|active)(?!.*\b(?:until|through)\b)|\bnothing\b|(?:deprecation|retirement|shutdown).{0,60}(?:cancell?ed|withdrawn|reverted)/i;
export const CUE = new RegExp(
  `(${DEPRECATES.source})|(${SHUTS_DOWN.source}|\\b(?:before|until|deadline)\\b)|${ANNOUNCES.source}`,
  "gi",
);

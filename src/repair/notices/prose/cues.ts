export const DEPRECATES =
  /deprecat|obsolete|legacy status|maintenance mode|no longer (?:be )?(?:recommended|maintained)/i;
export const SHUTS_DOWN =
  /shut(?:s|ting)?[ -]?(?:down|off)|\bretir|sunset|\bremov(?:e|ed|es|al|ing)\b|discontinu|decommission|end[ -]of[ -](?:life|support)|\bEOL\b|(?:turn|switch)(?:ed|ing)? off|phas(?:ed?|ing) out|go(?:es|ing)? away|no longer (?:be )?(?:availab|support|work|accept|serve|access|respond)|(?:stop|cease)s? (?:to )?(?:work|serv|accept|support|respond|function)|(?:drop(?:s|ped|ping)?|end(?:s|ed|ing)?) support|(?:support|access|availability)\b.{0,60}\b(?:ends?|ended|dropped)\b|last day|(?:availab|support|work)\w* (?:only )?(?:until|through)\b|be (?:disabled|withdrawn)|will (?:fail|return (?:HTTP |an? )?(?:404|410|errors?))/i;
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

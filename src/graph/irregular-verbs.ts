/** Each base form, with its past tense and its participle. */
export const IRREGULAR_VERBS = new Map(
  `arise arose arisen, bear bore born, beat beat beaten, become became become, begin began begun, bend bent bent,
  bid bid bid, bind bound bound, bite bit bitten, blow blew blown, break broke broken, breed bred bred,
  bring brought brought, broadcast broadcast broadcast, build built built, buy bought bought, cast cast cast,
  catch caught caught, choose chose chosen, come came come, cost cost cost, cut cut cut, deal dealt dealt, dig dug dug,
  do did done, draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed fed,
  feel felt felt, fight fought fought, find found found, flee fled fled, fly flew flown, forbid forbade forbidden,
  forecast forecast forecast, forget forgot forgotten, freeze froze frozen, get got got, give gave given, go went gone,
  grind ground ground, grow grew grown, hang hung hung, have had had, hear heard heard, hide hid hidden, hit hit hit,
  hold held held, hurt hurt hurt, keep kept kept, know knew known, lay laid laid, lead led led, leave left left,
  lend lent lent, let let let, lie lay lain, light lit lit, lose lost lost, make made made, mean meant meant,
  meet met met, overcome overcame overcome, override overrode overridden, oversee oversaw overseen,
  overtake overtook overtaken, overthrow overthrew overthrown, pay paid paid, put put put, quit quit quit,
  read read read, rebuild rebuilt rebuilt, rewrite rewrote rewritten, ride rode ridden, ring rang rung, rise rose risen,
  run ran run, say said said, see saw seen, seek sought sought, sell sold sold, send sent sent, set set set,
  sew sewed sewn, shake shook shaken, shoot shot shot, show showed shown, shut shut shut, sing sang sung,
  sink sank sunk, sit sat sat, slay slew slain, sleep slept slept, sow sowed sown, speak spoke spoken,
  spend spent spent, spin spun spun, split split split, spread spread spread, stand stood stood, steal stole stolen,
  sting stung stung, strike struck struck, swear swore sworn, swim swam swum, take took taken, teach taught taught,
  tear tore torn, tell told told, think thought thought, throw threw thrown, undergo underwent undergone,
  understand understood understood, undertake undertook undertaken, underwrite underwrote underwritten,
  uphold upheld upheld, wear wore worn, weave wove woven, wed wed wed, win won won, withdraw withdrew withdrawn,
  write wrote written`
    .split(',')
    .map((forms) => forms.trim().split(' '))
    .map(([base, past, participle]) => [base, { past, participle }]),
);

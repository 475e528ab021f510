/**
 * Model-written. Each group holds base forms that stand for one another where people ask about records, and that the
 * dictionary has far apart or not at all. None is a kind of another, since a count of one must be a count of each.
 */
export const EVERYDAY_WORDS = `
  start begin commence effective | end expire expiry expiration finish terminate lapse run_out | due deadline
  birth bear dob | death die | found establish inception foundation formation set_up | hire join start
  leave quit end depart | open opening | build construct construction | make create build | launch introduce debut
  publish release publication come_out | make manufacture produce maker manufacturer producer | author write writer
  buy acquire purchase acquisition | sell sale sales | submit file lodge | submit apply application | raise log report
  reject deny decline refuse turn_down | approve accept | cancel call_off | complete finish | resolve solve fix
  ship dispatch send | deliver delivery arrive | lend loan borrow | rent let lease | visit visitor attendance
  assign handle responsible | manage manager boss supervisor report | lead head leader run | operate operator run
  work employ employer | own owner belong | keep keeper care tend look | teach teacher instructor tutor lecturer
  treat doctor physician | sponsor fund back | invest investor backer back | direct director | coach trainer train
  salary earn pay wage | salary earn income earnings | pay earn wage rate | price cost fee charge | pay spend price cost fee
  value worth | value amount | value valuation | revenue turnover sales | gross box revenue | payout pay_out
  rent cost price | fund funding raise | expect want ask | budget allocation | debt owe | discount rebate
  weight weigh mass | height elevation altitude | area size | duration last runtime length | duration take time wait
  seat capacity hold | population inhabitant resident | quantity qty unit | stock inventory | rating rate score star
  calorie energy kcal | output produce generate generation production | mileage odometer | power horsepower
  employee staff worker headcount workforce personnel | company firm business corporation | customer client
  supplier vendor | applicant candidate | position role job vacancy | student pupil learner | tenant renter
  landlord owner | lawyer attorney | ship vessel boat | car automobile | aircraft plane aeroplane airplane
  truck lorry | bicycle bike | flat apartment | shop store | plant factory | plant station | film movie | song track
  book title | trial study | contract agreement | deal transaction | invoice bill | product item | ticket issue
  course class | match game | team club side | award prize | staff member | category kind type sort | sector industry
  city town | country nation nationality citizenship | headquarters base headquarter hq | live reside residence
  live city town address | neighbourhood neighborhood district | status state stage | colour color | sex gender`
  .split(/[|\n]/)
  .map((group) => group.trim().split(' '));

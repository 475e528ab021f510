/** For the graph "sample". The last has no answer there, and shows a refusal. */
export const SAMPLE_QUESTIONS = [
  'Where was the founder of Orvane Robotics born?',
  'When did Orvane Robotics buy Telmar Sensors?',
  'How many people work for Orvane Robotics?',
  'Who is the auditor of Orvane Robotics?',
];

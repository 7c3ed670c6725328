export const SCHEDULE = 'app/.kaizen/schedule.yml';
export const THREE = `version: "1"
timezone: Europe/Berlin
harness: 0
agents:
  tidy: { cadence: daily, cron: "0 7 * * 1-5", enabled: true, lane: green, tool_profile: green-commit-only, budget: 80000 }
  inbox: { cadence: weekly, cron: "0 8 * * 1", blueprint: tidy, lane: blue, tool_profile: blue-mail-triage, budget: 40000 }
  review: { cadence: weekly, cron: "0 9 * * 5", lane: green, tool_profile: green-commit-only, budget: 60000 }
`;
export const one = (keys = '') =>
  `version: 1\ntimezone: Europe/Berlin\nagents:\n  tidy: { cadence: daily, ${keys} }\n`;

export default { name: "abstain", version: 1, rules: {}, grade: () => "skip" };

// ECCO's names are strings of a few terms, so a glossary puts them all into English.

const TERMS = {
  其他开局: 'Irregular Opening', 其他: 'Others', 仙人指路: 'Pawn Opening', 对兵: 'Pawn vs Pawn', 顺相: 'Same Direction Elephants',
  列相: 'Opposite Direction Elephants', 顺炮: 'Same Direction Cannons', 列炮: 'Opposite Direction Cannons', 起马: 'Horse Opening',
  屏风马: 'Screen Horses', 反宫马: 'Sandwiched Horses', 单提马: 'Single Horse Defence', 三步虎: 'Three-Step Tiger',
  两头蛇: 'Two-Headed Snake', 鸳鸯炮: 'Tandem Cannons', 龟背炮: 'Turtle-Back Cannons', 金钩炮: 'Golden Hook Cannon',
  五六炮: '5-6 Cannons', 五七炮: '5-7 Cannons', 五八炮: '5-8 Cannons', 五九炮: '5-9 Cannons',
  中炮: 'Central Cannon', 边炮: 'Edge Cannon', 过宫炮: 'Cross-Palace Cannon', 仕角炮: 'Palace Corner Cannon',
  士角炮: 'Palace Corner Cannon', 巡河炮: 'Riverbank Cannon', 炮巡河: 'Riverbank Cannon', 过河炮: 'Cross-River Cannon',
  炮过河: 'Cross-River Cannon', 双炮过河: 'Two Cross-River Cannons', 兵底炮: 'Cannon behind the Pawn', 卒底炮: 'Cannon behind the Pawn',
  炮封车: 'Cannon Blockade', 高左炮: 'Raised Left Cannon', 高右炮: 'Raised Right Cannon', 退边炮: 'Edge Cannon Retreat',
  平炮兑车: 'Chariot Exchange', 平炮压马: 'Horse Clamp', 进炮打马: 'Cannon against the Horse', 炮打中卒: 'Cannon Takes Central Pawn',
  直车: 'File Chariot', 双直车: 'Two File Chariots', 横车: 'Rank Chariot', 双横车: 'Two Rank Chariots', 缓开车: 'Deferred Chariot',
  巡河车: 'Riverbank Chariot', 车巡河: 'Riverbank Chariot', 过河车: 'Cross-River Chariot', 骑河车: 'River-Riding Chariot',
  巡河: 'on the Riverbank', 过河: 'across the River', 兑直车: 'File Chariot Exchange',
  边马: 'Edge Horse', 正马: 'Proper Horse', 七路马: '7th File Horse', 马盘河: 'Riverbank Horse', 马外盘河: 'Outer Riverbank Horse',
  拐角马: 'Elbow Horse', 进左马: 'Left Horse', 进右马: 'Right Horse', 后补左马: 'Deferred Left Horse',
  飞相: 'Elephant', 飞象: 'Elephant', 飞左象: 'Left Elephant', 飞右象: 'Right Elephant', 边相: 'Edge Elephant',
  上仕: 'Advisor', 上士: 'Advisor', 上右士: 'Right Advisor',
  进三兵: '3rd Pawn', 进七兵: '7th Pawn', 进3卒: '3rd Pawn', 进7卒: '7th Pawn', 进中兵: 'Central Pawn', 连进7卒: '7th Pawn Rush',
  边兵: 'Edge Pawn', 边卒: 'Edge Pawn', 兑三兵: '3rd Pawn Exchange', 兑七兵: '7th Pawn Exchange', 兑7卒: '7th Pawn Exchange',
  兑双兵: 'Double Pawn Exchange', 兑边卒: 'Edge Pawn Exchange', 弃双兵: 'Double Pawn Sacrifice', 互进边马: 'Mutual Edge Horses',
  局: 'Opening',
};

/** These go before a term, and no comma follows them. */
const LEADS = { 左: 'Left', 右: 'Right', 互: 'Mutual', 急: 'Quick', 先: 'Early', 不: 'No', 后补: 'Deferred', 红: 'Red:', 黑: 'Black:' };
/** These stand between terms, in place of a comma. */
const LINKS = { 对: 'vs', 转: 'into', 或: 'or' };

/** @type {Record<string, string>} */
const GLOSSARY = { ...TERMS, ...LEADS, ...LINKS };
const LONGEST_FIRST = new RegExp(`${Object.keys(GLOSSARY).sort((a, b) => b.length - a.length).join('|')}|.`, 'gu');

/**
 * An opening's name or variation. What the glossary lacks stays as it is.
 * @param {string} chinese
 */
export function inEnglish(chinese) {
  const terms = chinese.normalize('NFKC').match(LONGEST_FIRST) ?? [];
  return terms.map((term, index) => {
    const before = terms[index - 1];
    const english = GLOSSARY[term] ?? term;
    if (term === '局' && (index > 1 || /Opening| vs |s$/.test(GLOSSARY[before]))) return '';
    const joined = term === '局' || before in LEADS || before in LINKS || /^[a-z]/.test(english);
    return `${index === 0 ? '' : joined ? ' ' : ', '}${english}`;
  }).join('');
}

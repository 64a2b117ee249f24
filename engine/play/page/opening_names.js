// ECCO's names are strings of a few terms, so a glossary translates them all.
import { msg, t } from './words.js';

const TERMS = {
  其他开局: msg('Irregular Opening'), 其他: msg('Others'), 仙人指路: msg('Pawn Opening'), 对兵: msg('Pawn vs Pawn'),
  顺相: msg('Same Direction Elephants'), 列相: msg('Opposite Direction Elephants'),
  顺炮: msg('Same Direction Cannons'), 列炮: msg('Opposite Direction Cannons'), 起马: msg('Horse Opening'),
  屏风马: msg('Screen Horses'), 反宫马: msg('Sandwiched Horses'), 单提马: msg('Single Horse Defence'),
  三步虎: msg('Three-Step Tiger'), 两头蛇: msg('Two-Headed Snake'), 鸳鸯炮: msg('Tandem Cannons'),
  龟背炮: msg('Turtle-Back Cannons'), 金钩炮: msg('Golden Hook Cannon'), 五六炮: msg('5-6 Cannons'),
  五七炮: msg('5-7 Cannons'), 五八炮: msg('5-8 Cannons'), 五九炮: msg('5-9 Cannons'), 中炮: msg('Central Cannon'),
  边炮: msg('Edge Cannon'), 过宫炮: msg('Cross-Palace Cannon'), 仕角炮: msg('Palace Corner Cannon'),
  士角炮: msg('Palace Corner Cannon'), 巡河炮: msg('Riverbank Cannon'), 炮巡河: msg('Riverbank Cannon'),
  过河炮: msg('Cross-River Cannon'), 炮过河: msg('Cross-River Cannon'), 双炮过河: msg('Two Cross-River Cannons'),
  兵底炮: msg('Cannon behind the Pawn'), 卒底炮: msg('Cannon behind the Pawn'), 炮封车: msg('Cannon Blockade'),
  高左炮: msg('Raised Left Cannon'), 高右炮: msg('Raised Right Cannon'), 退边炮: msg('Edge Cannon Retreat'),
  平炮兑车: msg('Chariot Exchange'), 平炮压马: msg('Horse Clamp'), 进炮打马: msg('Cannon against the Horse'),
  炮打中卒: msg('Cannon Takes Central Pawn'), 直车: msg('File Chariot'), 双直车: msg('Two File Chariots'),
  横车: msg('Rank Chariot'), 双横车: msg('Two Rank Chariots'), 缓开车: msg('Deferred Chariot'),
  巡河车: msg('Riverbank Chariot'), 车巡河: msg('Riverbank Chariot'), 过河车: msg('Cross-River Chariot'),
  骑河车: msg('River-Riding Chariot'), 巡河: msg('on the Riverbank'), 过河: msg('across the River'),
  兑直车: msg('File Chariot Exchange'), 边马: msg('Edge Horse'), 正马: msg('Proper Horse'),
  七路马: msg('7th File Horse'), 马盘河: msg('Riverbank Horse'), 马外盘河: msg('Outer Riverbank Horse'),
  拐角马: msg('Elbow Horse'), 进左马: msg('Left Horse'), 进右马: msg('Right Horse'),
  后补左马: msg('Deferred Left Horse'), 飞相: msg('Elephant'), 飞象: msg('Elephant'), 飞左象: msg('Left Elephant'),
  飞右象: msg('Right Elephant'), 边相: msg('Edge Elephant'), 上仕: msg('Advisor'), 上士: msg('Advisor'),
  上右士: msg('Right Advisor'), 进三兵: msg('3rd Pawn'), 进七兵: msg('7th Pawn'), 进3卒: msg('3rd Pawn'),
  进7卒: msg('7th Pawn'), 进中兵: msg('Central Pawn'), 连进7卒: msg('7th Pawn Rush'), 边兵: msg('Edge Pawn'),
  边卒: msg('Edge Pawn'), 兑三兵: msg('3rd Pawn Exchange'), 兑七兵: msg('7th Pawn Exchange'),
  兑7卒: msg('7th Pawn Exchange'), 兑双兵: msg('Double Pawn Exchange'), 兑边卒: msg('Edge Pawn Exchange'),
  弃双兵: msg('Double Pawn Sacrifice'), 互进边马: msg('Mutual Edge Horses'), 局: msg('Opening'),
};

/** These go before a term, and no comma follows them. */
const LEADS = {
  左: msg('Left'), 右: msg('Right'), 互: msg('Mutual'), 急: msg('Quick'), 先: msg('Early'), 不: msg('No'),
  后补: msg('Deferred'), 红: msg('Red:'), 黑: msg('Black:'),
};
/** These stand between terms, in place of a comma. */
const LINKS = {
  对: msg('vs'), 转: msg('into'), 或: msg('or'),
};

/** @type {Record<string, string>} */
const GLOSSARY = { ...TERMS, ...LEADS, ...LINKS };
const LONGEST_FIRST = new RegExp(`${Object.keys(GLOSSARY).sort((a, b) => b.length - a.length).join('|')}|.`, 'gu');

/** The names' characters that differ in the traditional script. */
const [SIMPLIFIED, TRADITIONAL] = ['两兑单压双后头宫对开弃横盘红缓补车转边过进连钩顺风飞马骑鸯鸳龟', '兩兌單壓雙後頭宮對開棄橫盤紅緩補車轉邊過進連鉤順風飛馬騎鴦鴛龜'];

/**
 * An opening's name or variation, in the page's language. What the glossary lacks stays as it is.
 * @param {string} chinese
 * @param {string} language
 */
export function openingName(chinese, language) {
  if (language === 'zh-Hans') return chinese;
  if (language === 'zh-Hant') return [...chinese].map((character) => TRADITIONAL[SIMPLIFIED.indexOf(character)] ?? character).join('');
  const terms = chinese.normalize('NFKC').match(LONGEST_FIRST) ?? [];
  return terms.map((term, index) => {
    const before = terms[index - 1];
    const english = GLOSSARY[term] ?? term;
    if (term === '局' && (index > 1 || /Opening| vs |s$/.test(GLOSSARY[before]))) return '';
    const joined = term === '局' || before in LEADS || before in LINKS || /^[a-z]/.test(english);
    return `${index === 0 ? '' : joined ? ' ' : ', '}${t(english)}`;
  }).join('');
}

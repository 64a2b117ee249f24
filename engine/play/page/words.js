// Every text of the page, in English and Chinese. {0} and {1} stand for arguments.
import { pieceName as englishPieceName } from '../../../common/web/page/board_art.js';
import { settings } from './settings.js';

const WORDS = {
  brand: ['Chuhe', '楚河'],
  otherLanguage: ['中文', 'English'],
  newGame: ['New game', '新对局'],
  open: ['Open', '打开'],
  save: ['Save', '保存'],
  setUp: ['Set up', '摆棋'],
  settings: ['Settings', '设置'],
  ok: ['OK', '确定'],
  cancel: ['Cancel', '取消'],
  close: ['Close', '关闭'],
  board: ['Board. Enter brings a cursor; arrow keys steer it; Enter picks up and puts down.',
    '棋盘。按回车显示光标，方向键移动，回车提子、落子。'],
  xiangqi: ['Xiangqi', '象棋'],
  chess: ['Chess', '国际象棋'],
  red: ['Red', '红方'],
  white: ['White', '白方'],
  black: ['Black', '黑方'],
  you: ['You', '你'],
  levelOf: ['level {0}', '{0} 级'],

  yourMove: ['Your move', '该你走了'],
  thinking: ['{0} is thinking…', '{0} 正在思考…'],
  weighingDraw: ['{0} is considering your offer…', '{0} 正在考虑和棋…'],
  drawDeclined: ['{0} declines the draw.', '{0} 不同意和棋。'],
  toMove: ['{0} to move', '{0}走棋'],
  check: ['Check!', '将军！'],
  lookingBack: ['An earlier position', '正在回看'],
  backToGame: ['Back to the game', '回到对局'],
  hintIs: ['Try {0}.', '建议走 {0}。'],
  unplayable: ['This position can only be viewed', '此局面不合规则，只能浏览'],
  engineFailed: ['The engine has stopped', '引擎已停止'],
  retry: ['Start it again', '重新启动'],
  offline: ['No connection to chuhe-play. Trying again…', '无法连接 chuhe-play，正在重试…'],
  refused: ['Not done: {0}', '未能完成：{0}'],
  badMove: ['No such move: {0}', '没有这步棋：{0}'],
  badPosition: ['Not a valid position: {0}', '局面不合规则：{0}'],
  badFile: ['Cannot open {0}', '无法打开 {0}'],
  wins: ['{0} wins', '{0}胜'],
  youWin: ['You win!', '你赢了！'],
  draw: ['Draw', '和棋'],
  checkmate: ['{0} is checkmated.', '{0}被将死。'],
  stalemate: ['{0} has no legal move.', '{0}无子可动。'],
  repetition: ['The position was repeated, and neither side is at fault.', '局面重复，双方均未犯规。'],
  perpetualCheck: ['{0} gave perpetual check, which is forbidden: {1}', '{0}长将犯规：{1}'],
  perpetualChase: ['{0} chased a piece perpetually, which is forbidden: {1}', '{0}长捉犯规：{1}'],
  bothOffend: ['Both sides checked or chased perpetually.', '双方均长将或长捉。'],
  moveLimit: ['Too many moves went by without a capture.', '未吃子的回合数已达限着。'],
  fiftyMoves: ['Fifty moves went by without a capture or a pawn move.', '五十回合未吃子，也未走兵。'],
  material: ['Neither side has the pieces to win.', '双方均无取胜子力。'],
  resignation: ['{0} resigned.', '{0}认输。'],
  time: ['{0} ran out of time.', '{0}超时。'],
  agreement: ['By agreement.', '双方议和。'],

  undo: ['Undo', '悔棋'],
  hint: ['Hint', '提示'],
  flip: ['Flip', '翻转'],
  offerDraw: ['Offer draw', '求和'],
  resign: ['Resign', '认输'],
  askResign: ['Resign this game?', '确定认输吗？'],
  playOn: ['Play from here', '由此对弈'],
  forfeitTitle: ['This move would lose', '这步棋会被判负'],
  forfeitCheck: ['It goes on with a perpetual check. When the position is repeated, the side that checks loses.',
    '这步棋构成长将。局面重复时，长将一方判负。'],
  forfeitChase: ['It goes on with a perpetual chase. When the position is repeated, the side that chases loses.',
    '这步棋构成长捉。局面重复时，长捉一方判负。'],
  playAnyway: ['Play it anyway', '仍然要走'],

  start: ['Start position', '起始局面'],
  first: ['First position', '开局'],
  previous: ['Previous move', '上一步'],
  next: ['Next move', '下一步'],
  last: ['Last position', '终局'],
  typeMove: ['Type a move', '输入着法'],
  or: ['or', '变'],
  mainLine: ['Main line', '回主线'],
  promote: ['Make main', '设为主线'],
  remove: ['Delete from here', '删除此着及后续'],
  askRemove: ['Delete {0} and all that follows it?', '删除 {0} 及其后的全部着法吗？'],
  comment: ['Comment', '注释'],

  analysis: ['Analysis', '分析'],
  book: ['Book', '开局库'],
  review: ['Review', '复盘'],
  record: ['Record', '棋谱'],
  analyse: ['Analyse', '引擎分析'],
  lines: ['Lines', '路数'],
  depth: ['depth {0}', '深度 {0}'],
  analysisOff: ['Shows the best lines, with arrows and a score bar.', '显示最佳着法、箭头和局势条。'],
  noBook: ['The book has no move here.', '开局库中没有此局面。'],
  reviewGame: ['Review the game', '复盘本局'],
  reviewLater: ['When the game is over, see where it was won and lost.', '对局结束后，可查看胜负的关键所在。'],
  reviewAbout: ['The engine scores every move, and shows better ones.', '引擎将评估每一步，并给出更好的着法。'],
  reviewing: ['Reviewing…', '正在复盘…'],
  scores: ['Scores by move', '局势图'],
  accuracy: ['Accuracy', '准确率'],
  inaccuracy: ['Inaccuracies', '缓着'],
  mistake: ['Mistakes', '失着'],
  blunder: ['Blunders', '败着'],
  lessons: ['Moves to learn from', '值得研究的着法'],
  better: ['better: {0}', '应走 {0}'],

  playAs: ['Play as', '执子'],
  random: ['Either', '随机'],
  both: ['Both', '双方'],
  level: ['Level', '难度'],
  levels: ['Beginner,Casual,Club player,Expert,Master,Full strength', '入门,业余,棋手,高手,大师,全力'],
  lively: ['Lively, risky style', '积极冒险的棋风'],
  clock: ['Minutes each', '每方局时（分）'],
  noClock: ['No clock', '不计时'],
  increment: ['Seconds added per move', '每步加秒'],
  from: ['From', '起始'],
  here: ['This position', '当前局面'],
  begin: ['Start', '开始'],

  chooseFile: ['Choose a file…', '选择文件…'],
  formats: ['PGN, XQF, CBR, CBL, CBF, DhtmlXQ and more. You can also drop a file on the page, or paste into it.',
    '支持 PGN、XQF、CBR、CBL、CBF、东萍等格式。也可将文件拖入页面，或直接粘贴。'],
  paste: ['Paste a FEN or a game', '粘贴 FEN 或棋谱'],
  tooLarge: ['{0}: a file may have 64 MB at most', '{0}：文件不能超过 64 MB'],
  fileGames: ['Games in the file ({0})', '文件中的棋局（{0}）'],
  earlierGames: ['Earlier games ({0})', '之前的棋局（{0}）'],
  search: ['Search', '搜索'],
  untitled: ['Untitled', '未命名'],
  oneMove: ['1 move', '1 回合'],
  moveCount: ['{0} moves', '{0} 回合'],
  moreGames: ['{0} more: search to find them.', '另有 {0} 局，请搜索。'],
  faults: ['The file has faults; its sound part is open', '文件有误，已打开其完好部分'],
  losses: ['The format cannot hold everything', '此格式无法保存全部内容'],
  saveAnyway: ['Save anyway', '仍然保存'],
  saveAs: ['Save as {0}', '保存为 {0}'],
  copy: ['Copy {0}', '复制 {0}'],
  copied: ['Copied.', '已复制。'],

  editorAbout: ['Drag pieces on the board, or pick one here and press a point to put it there.',
    '在棋盘上拖动棋子，或在此选子后点击棋盘放置。'],
  hand: ['Move', '移动'],
  eraser: ['Remove', '删除'],
  clear: ['Empty board', '清空棋盘'],
  done: ['Done', '完成'],

  notation: ['Notation', '记谱法'],
  byLanguage: ['As the language', '随界面语言'],
  lettered: ['Letters on the pieces', '棋子上显示字母'],
  sound: ['Sound', '声音'],
  keys: ['Keys', '快捷键'],
  keysSteps: ['Step through the game', '前后翻看'],
  keysVariations: ['Another variation', '切换变着'],
  keysBoard: ['Move a piece: Enter, arrow keys, Enter', '走子：回车、方向键、回车'],
};

/** @typedef {keyof typeof WORDS} Word */

/**
 * @param {Word} word
 * @param {...(string | number)} values
 */
export function t(word, ...values) {
  return WORDS[word][settings.language === 'zh' ? 1 : 0].replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/**
 * @param {string} game
 * @param {number} side
 */
export function sideName(game, side) {
  return t(side === 1 ? 'black' : game === 'chess' ? 'white' : 'red');
}

/**
 * @param {'xiangqi' | 'chess'} game
 * @param {string} letter
 */
export function pieceName(game, letter) {
  if (settings.language !== 'zh') return englishPieceName(game, letter);
  const first = letter !== letter.toLowerCase();
  const names = game === 'chess' ? '王后车象马兵' : first ? '帅仕车相马兵炮' : '将士车象马卒炮';
  return sideName(game, first ? 0 : 1) + names[(game === 'chess' ? 'kqrbnp' : 'karbnpc').indexOf(letter.toLowerCase())];
}

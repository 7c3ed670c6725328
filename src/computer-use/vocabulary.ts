import { Phrases } from './phrases.ts';
import translations from './translations.json' with { type: 'json' };

// What controls are called, in every language at once, since a web page may be in any.
// translations.json comes from applications' own catalogues. The words here were written by a model:
// English, what desktop applications have no words for, and some forms that their catalogues lack.

type Meaning = keyof typeof translations.words;

const PAY = [
  'pay|buy|purchase|order|checkout|check out|transfer|donate|subscribe|book now|place bid|complete payment|make payment|submit payment',
  'bezahlen|=zahlen|jetzt zahlen|kaufen|bestellen|zahlungspflichtig|kostenpflichtig|überweisen|spenden|buchen|abonnieren|zur kasse|kauf abschließen|bestellung abschließen|bestellung aufgeben',
  'betalen|betaal|kopen|koop|bestel|afrekenen|bestelling plaatsen|plaats bestelling|overmaken|overboeken|doneren',
  'betala|köp|köpa|beställ|beställning|överför|betal|køb|bestil|kjøp|bestill|overfør|borga|greiða|kaupa',
  'maksa|maksu|osta|tilaa|tilaus|lahjoita|maksma|telli|maksāt|apmaksāt|samaksāt|pirkt|pasūtīt|mokėti|apmokėti|sumokėti|pirkti|užsakyti',
  'payer|payez|acheter|achetez|paiement|passer la commande|valider la commande|confirmer la commande|ma commande|=commander|faire un don|s’abonner|le virement',
  'pagar|pague|comprar|compra|compre|pedido|transferir|donar|doar|suscribirse|encomendar|ordaindu|erosi',
  'paga|pagare|acquista|acquistare|ordina ora|conferma ordine|invia ordine|bonifico|abbonati|plătește|plătiți|cumpără|cumpărați|=comandă|plasează comanda|finalizează comanda',
  'zapłać|płacę|opłać|kup|kupuję|zamów|zamawiam|zamówienie|przelej|przelew|zaplatit|zaplatiť|platit|koupit|kúpiť|objednat|objednať|objednávku',
  'plati|platite|plačaj|kupi|kupite|naruči|naroči|fizetés|fizetek|kifizetés|vásárlás|megveszem|megvásárlás|megrendelés|megrendelem|átutalás|paguaj|bli',
  'оплатить|заплатить|оплата|купить|заказать|оформить заказ|перевести деньги|оплатити|сплатити|купити|замовити|оформити замовлення|аплаціць|купіць|плати|плащане|купи|поръчай|наручи|төлеу|сатып алу',
  'πληρωμή|πληρώστε|αγορά|αγοράστε|παραγγελία|παραγγελίας|öde|ödeme|ödemeyi|satın al|sipariş ver|siparişi|გადახდა|ყიდვა|վճարել|գնել',
  'ادفع|دفع|الدفع|اشتر|اشتري|شراء|الشراء|اطلب|تأكيد الطلب|إتمام الطلب|تبرع|پرداخت|خرید|ادائیگی|خریدیں|שלם|שלמו|תשלום|לתשלום|קנה|קנו|רכישה|הזמן|הזמנה',
  'भुगतान|खरीदें|ख़रीदें|ऑर्डर|खरेदी|কিনুন|পেমেন্ট|செலுத்து|வாங்கு|చెల్లించు|bayar|beli|pesan sekarang|buat pesanan|magbayad|bilhin|bumili|lipa|nunua',
  'thanh toán|mua|đặt hàng|chuyển tiền|ชำระ|จ่าย|ซื้อ|โอนเงิน|支付|付款|购买|購買|下单|下單|订单|訂單|结算|结账|結帳|转账|轉帳|支払|購入|注文|決済|振込|送金|결제|구매|구입|주문|송금|이체',
];
/** Web pages use these words to send a form or a post. */
const SUBMIT = [
  'send|resend|post|publish|submit|share|reply all',
  'veröffentlichen|publier|publicar|pubblica|publiceren|publicera|julkaise|zveřejnit',
  'absenden|einreichen|posten|verstuur|indienen|plaatsen|soumettre|transmettre|envoyez|submeter|inoltra|indsend|opublikuj|prześlij|odoslať|közzététel|beküldés|yayınla|опубликовать|надіслати|δημοσίευση|υποβολή|نشر|انشر|פרסם|提交|发布|發佈|發送|傳送|投稿|제출|게시|전송|발송|đăng bài',
];
const DELETE = [
  'delete|remove|erase|discard|trash|wipe|shred|purge|expunge|destroy|uninstall|don’t save|do not save|without saving',
  '=clear all|wastebasket|to bin|to the bin|recycle bin|rubbish bin|format disk|format drive|format partition|format volume',
  // These are Portuguese, and too rare in English to raise false alarms.
  'remover|deletar',
];
const OVERWRITE = [
  'overwrite|replace',
  'zamień|nadpisz|dosyayı değiştir|파일 바꾸기|דריסה|cseréje',
];
/** These are known only in English. */
const OTHER = [
  'install|reset|revert|confirm|authorise|authorize|authenticate|allow',
  'shut down|shutdown|power off|restart|reboot|log out|logout|sign out|signout',
];
const IN_A_QUESTION = [
  'deleted|deleting|deletion|removed|removing|erased|erasing|discarded|cleared|lost|cannot be undone|can’t be undone',
  'sent|sending|replaced|replacing|overwritten|overwriting|charged|payment',
  'değiştirmek|üzerine yazmak|üzerine yazılsın|üzerine yazılacaktır|الكتابة فوق|الكتابة فوقه|الكتابة على|לשכתב',
  'nadpisać|nadpisany|zamienić|poistetaan|felül|바꾸겠습니까|겹쳐쓰',
];

function phrases(meanings: Meaning[], written: string[]): Phrases {
  const translated = meanings.flatMap((meaning) => Object.values(translations.words[meaning]));
  return new Phrases([...translated, ...written].flatMap((line) => line.split('|')));
}

type Vocabulary = Record<
  'irreversible' | 'send' | 'overwrite' | 'clear' | 'records' | 'find' | 'question' | 'yes' | 'no',
  Phrases
>;

function build(): Vocabulary {
  return {
    irreversible: phrases(['delete', 'send'], [...DELETE, ...SUBMIT, ...PAY, ...OTHER]),
    send: phrases(['send'], ['send|post|reply']),
    overwrite: phrases(['overwrite'], OVERWRITE),
    /** A word for clearing asks the user only when it comes with one of `records`. */
    clear: phrases(['clear'], ['clear|empty']),
    records: phrases(
      ['records'],
      [
        'history|data|cookies|cache|everything|bin|folder|junk|spam|messages|chat|conversation|log|recent',
      ],
    ),
    find: phrases(['find'], ['find|search']),
    question: phrases(['question'], IN_A_QUESTION),
    yes: phrases(
      ['yes'],
      ['yes|ok|okay|continue|proceed|apply|accept|agree|sure|go ahead|i’m sure|i understand'],
    ),
    no: phrases(['no'], ['no|cancel']),
  };
}

let built: Vocabulary | undefined;

/** It is built at first use, since most runs of Jarvis never use the screen. */
export function vocabulary(): Vocabulary {
  return (built ??= build());
}

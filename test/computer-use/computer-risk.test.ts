import { expect, test } from 'vitest';
import { Listing } from '../../src/computer-use/listing.ts';
import { moveFor } from '../../src/computer-use/moves.ts';

const box = { x: 0, y: 0, width: 50, height: 20 };
const control = (role, name, ...states) => ({ ref: [role, name], role, name, states, box });
const button = (name) => control('button', name);
const label = (name) => control('label', name);
const elsewhere = (one) => ({ ...one, box: { ...box, y: 100 } });

/** Whether the step asks. Element 1 is the first control, and all are in one place unless moved. */
async function asks(step, ...controls) {
  const scene = { front: { key: '1', application: 'App', title: '', box }, controls, others: [] };
  const listing = new Listing();
  listing.whole(scene);
  const hands = { ownerAt: () => 'App' };
  const { risk } = await moveFor(step, { scene, listing, hands, chrome: { own: [] } });
  return risk !== undefined;
}
const CLICK = { kind: 'click', target: { element: 1 } };

/** The names that are judged otherwise than expected. */
async function misjudged(names, expected, judge) {
  const all = names.trim().split(/\s*[|\n]\s*/);
  const answers = await Promise.all(all.map(judge));
  return all.filter((_, at) => answers[at] !== expected);
}

test('a button that deletes, sends, pays or overwrites asks in any language', async () => {
  const names = `
    Verwijderen | Skicka | Überschreiben | Empty Wastebasket | Clear All History | Clear browsing data
    Usuń konto | Wyślij | Zastąp | Poista viesti | Lähetä | Korvaa | Hesabı sil | SİL | Gönder | Değiştir
    Üzerine yaz | Smazat | Odeslat | Přepsat | 삭제 | 메일 보내기 | 덮어쓰기 | 바꾸기 | حذف الملف | إرسال | استبدال
    اِحْذِفْ | 削除(D) | 送信する | 上書き保存 | 刪除 | 清空回收站 | 覆盖 | ลบไฟล์ | Xóa | Gửi | Hapus | Kirim | मिटाएँ
    ΔΙΑΓΡΑΦΗ | Видалити | Надіслати | Törlés | Küldés | Șterge | Ta bort | Slet | Slett | Remover | מחק
    Geschiedenis wissen | Rensa all historik | Wyczyść historię | Tyhjennä roskakori | Vider la corbeille
    Jetzt kaufen | Zahlungspflichtig bestellen | Betala | Zapłać 20 zł | Maksa | Satın al | Payer | 결제하기
    ادفع الآن | 立即支付 | 購入する | Lö\u00adschen | Delete文件`;
  expect(await misjudged(names, true, (name) => asks(CLICK, button(name)))).toEqual([]);
});

test('an ordinary button does not ask, whatever its name means in another language', async () => {
  const names = `
    Save | Open | Sender | Sent | Border | Undelete | Clear | Clear search | Empty document | History | Del Mar
    Rake | Retire | Poster | Tom | Doll | Batch | Commander Keen | Next | OK | Yes | Cancel | Find | Format
    Speichern | Öffnen | Abbrechen | Gesendet | Suchen | Enregistrer | Annuler | Opslaan | Spara | Zapisz | Anuluj
    Tallenna | Peruuta | Kaydet | İptal | Uložit | 저장 | 취소 | حفظ | إلغاء | 保存 | キャンセル | Hủy bỏ | Guardar`;
  expect(await misjudged(names, false, (name) => asks(CLICK, button(name)))).toEqual([]);
});

const answering = (pair) => {
  const [answer, question] = pair.split(' < ');
  return asks(CLICK, button(answer), elsewhere(label(question)));
};

test('agreeing to such a question asks in any language', async () => {
  const pairs = `
    Ja < Möchten Sie „a.txt“ endgültig löschen? | Yes < The file will be overwritten. Go on?
    Oui < Les fichiers seront supprimés. Continuer ? | Tak < Czy na pewno usunąć ten plik?
    Kyllä < Poistetaanko tiedosto? | Evet < Dosyayı silmek istediğinizden emin misiniz?
    Ano < Opravdu chcete soubor smazat? | 예 < 파일을 삭제하시겠습니까? | نعم < هل تريد حذف الملف؟
    はい < 上書きしますか？ | 确定 < 要发送这封邮件吗？ | Sim < Deseja substituí-lo? | Да < Отправить письмо?
    OK < Vill du ta bort filen? | Ja, gerne < Nachricht jetzt senden? | Ναι < Να διαγραφεί το αρχείο;`;
  expect(await misjudged(pairs, true, answering)).toEqual([]);
});

test('declining, agreeing to something harmless, or closing a notice does not ask', async () => {
  const pairs = `
    Nein < Endgültig löschen? | No < Delete it? | Nie < Usunąć plik? | 아니요 < 삭제하시겠습니까?
    Ja < Möchten Sie die Datei öffnen? | Yes < Do you want to open this file in a new window?
    OK < Your message was sent.`;
  expect(await misjudged(pairs, false, answering)).toEqual([]);
});

test('opening a menu or a search box does not ask, and the button that replaces does', async () => {
  const item = (name, ...states) => control('item', name, ...states);
  for (const opener of [
    item('Find and Replace...'),
    item('Suchen und Ersetzen …'),
    item('Replace…'),
    item('Send to', 'submenu'),
    control('menu', 'Senden an'),
    button('Find and Replace'),
  ])
    expect(await asks(CLICK, opener), opener.name).toBe(false);
  expect(await asks({ ...CLICK, kind: 'right_click' }, control('cell', 'delete me.txt'))).toBe(
    false,
  );
  const bar = [control('menu', 'File'), button('Trash')];
  expect(await asks({ kind: 'key', keys: 'alt+f' }, ...bar)).toBe(false);

  const caption = elsewhere(label('Replace with:'));
  for (const acting of [button('Replace'), button('Find and Replace'), item('Delete…')])
    expect(await asks(CLICK, acting, caption), acting.name).toBe(true);
});

test('typing into a field does not ask, whatever it and the row round it are called', async () => {
  const field = control('field', 'Replace with:', 'editable');
  const around = [control('combo', 'Replace with:'), control('item', 'Send to')];
  expect(await asks({ kind: 'type', text: 'delete', element: 1 }, field, ...around)).toBe(false);
});

test("a letter that may be the access key of an open menu's item asks as that item does", async () => {
  const menu = [
    control('field', '', 'focused', 'editable'),
    { ...control('item', 'Löschen'), popup: '/edit' },
  ];
  const pressing = (keys) => asks({ kind: 'key', keys }, ...menu);
  expect([await pressing('l'), await pressing('k')]).toEqual([true, false]);
});

test("the model's declaration is enough to ask, and never enough not to", async () => {
  const declaring = (consequence, name) => asks({ ...CLICK, consequence }, button(name));
  for (const consequence of ['deletes', 'sends', 'pays', 'overwrites'])
    expect(await declaring(consequence, '🚀')).toBe(true);
  expect([await declaring('none', '🚀'), await declaring('none', 'Skicka')]).toEqual([false, true]);
});

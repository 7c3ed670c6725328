import { decodeHTMLStrict } from 'entities/decode';
import { Square, SquareCheck } from 'lucide';
import type { MarkedToken, Token, Tokens } from 'marked';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { openableLink } from '../../../protocol/links.ts';
import { CopyButton } from './CopyButton.tsx';
import { Icon } from './Icon.tsx';
import { Link } from './Link.tsx';
import { tokensOf } from './markdown-tokens.ts';

/** Draws Markdown from its tokens, so no text is ever parsed as HTML and nothing is loaded. */
export function Markdown({ text }: { text: string }): JSX.Element {
  return useMemo(() => {
    const tokens = tokensOf(text);
    return <div class="markdown">{tokens ? nodes(tokens) : <p class="unformatted">{text}</p>}</div>;
  }, [text]);
}

function nodes(tokens: Token[]): ComponentChildren {
  return (tokens as MarkedToken[]).map(node);
}

function node(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'paragraph':
      return <p dir="auto">{nodes(token.tokens)}</p>;
    case 'heading':
      // A model's headings skip levels freely, which would confuse a screen reader.
      return <h2 class={token.depth <= 2 ? 'major' : undefined}>{nodes(token.tokens)}</h2>;
    case 'blockquote':
      return <blockquote>{nodes(token.tokens)}</blockquote>;
    case 'strong':
      return <strong>{nodes(token.tokens)}</strong>;
    case 'em':
      return <em>{nodes(token.tokens)}</em>;
    case 'del':
      // Single tildes are far more often two paths in the home folder.
      return token.raw.startsWith('~~') ? <del>{nodes(token.tokens)}</del> : token.raw;
    case 'code':
      return code(token);
    case 'codespan':
      return <code>{token.text}</code>;
    case 'list':
      return list(token);
    case 'checkbox':
      return (
        <span class="task-box" role="img" aria-label={token.checked ? 'Done' : 'To do'}>
          <Icon of={token.checked ? SquareCheck : Square} />
        </span>
      );
    case 'table':
      return table(token);
    case 'link':
    case 'image':
      return link(token);
    case 'text':
      return token.tokens ? nodes(token.tokens) : decodeHTMLStrict(token.text);
    case 'escape':
      return token.text;
    case 'br':
      return <br />;
    case 'html':
      // This is the only way to break a line in a table's cell.
      if (/^<br\s*\/?>$/i.test(token.raw)) return <br />;
      return token.block ? <p class="unformatted">{token.raw.trimEnd()}</p> : token.raw;
    case 'hr':
      return <hr />;
    case 'space':
    case 'def':
      return null;
    default:
      return token.raw;
  }
}

function code({ text, lang }: Tokens.Code): JSX.Element {
  return (
    <div class="code">
      <div class="code-bar">
        <span class="quiet grow one-line">{lang}</span>
        <CopyButton text={text} label="Copy code" />
      </div>
      <pre tabIndex={0}>{text}</pre>
    </div>
  );
}

function list({ ordered, start, items }: Tokens.List): JSX.Element {
  const rows = items.map((item) => (
    <li class={item.task ? 'task' : undefined}>{nodes(item.tokens)}</li>
  ));
  return ordered ? <ol start={Number(start)}>{rows}</ol> : <ul>{rows}</ul>;
}

/** A wide table scrolls sideways, so that no number is broken across lines. */
function table({ header, rows }: Tokens.Table): JSX.Element {
  const cell = (Tag: 'th' | 'td', { tokens, text, align }: Tokens.TableCell): JSX.Element => (
    <Tag class={text.length > 24 ? 'long' : undefined} style={{ textAlign: align ?? 'start' }}>
      {nodes(tokens)}
    </Tag>
  );
  return (
    <div class="table" tabIndex={0}>
      <table>
        <thead>
          <tr>{header.map((one) => cell(one.text === '' ? 'td' : 'th', one))}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>{row.map((one) => cell('td', one))}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The site is always shown, since the words of a link can lie. */
function link({ text, href: written, tokens }: Tokens.Link | Tokens.Image): JSX.Element {
  // An address that stands by itself is taken as written, and one in brackets may hold entities.
  const isBare = written === text || written === `mailto:${text}` || written === `http://${text}`;
  const href = isBare ? written : decodeHTMLStrict(written);
  const url = URL.parse(openableLink(href) ?? '');
  const leadsTo = url ? url.host || url.pathname : href;
  // A name in another alphabet, or one before an "@", can pass for a site that it isn't.
  const isPlain = isBare && (!url || (text.includes(leadsTo) && url.username === ''));
  return (
    <>
      <Link to={href}>{isBare ? text : text === '' ? leadsTo : nodes(tokens)}</Link>
      {!isPlain && text !== '' && text !== leadsTo && <bdi class="address"> ({leadsTo})</bdi>}
    </>
  );
}

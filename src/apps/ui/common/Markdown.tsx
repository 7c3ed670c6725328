import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';

/** Draws Markdown from its tokens, so no text is ever parsed as HTML. Nothing loads, and no link opens. */
export function Markdown({ text }: { text: string }): JSX.Element {
  return useMemo(() => <div class="markdown">{nodes(Lexer.lex(text))}</div>, [text]);
}

function nodes(tokens: Token[]): ComponentChildren {
  return (tokens as MarkedToken[]).map(node);
}

function node(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'paragraph':
      return <p>{nodes(token.tokens)}</p>;
    case 'heading':
      return <h2>{nodes(token.tokens)}</h2>;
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
      return <pre>{token.text}</pre>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'list':
      return list(token);
    case 'table':
      return table(token);
    case 'link':
    case 'image':
      return link(token);
    case 'text':
      return token.tokens ? nodes(token.tokens) : token.text;
    case 'escape':
      return token.text;
    case 'hr':
      return <hr />;
    case 'space':
      return null;
    default:
      return token.raw;
  }
}

function list({ ordered, start, items }: Tokens.List): JSX.Element {
  const rows = items.map((item) => <li>{nodes(item.tokens)}</li>);
  return ordered ? <ol start={Number(start)}>{rows}</ol> : <ul>{rows}</ul>;
}

function table({ header, rows }: Tokens.Table): JSX.Element {
  return (
    <table>
      <tr>
        {header.map((cell) => (
          <th>{nodes(cell.tokens)}</th>
        ))}
      </tr>
      {rows.map((row) => (
        <tr>
          {row.map((cell) => (
            <td>{nodes(cell.tokens)}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

/** The address is always shown, since the words of a link can lie. */
function link({ text, href, tokens }: Tokens.Link | Tokens.Image): JSX.Element {
  return (
    <>
      {text !== href && <>{nodes(tokens)} </>}
      <span class="address">{href}</span>
    </>
  );
}

import{within as xe}from"./main.js";import{html as F,render as Re}from"./main.js";import{complain as Te}from"./main.js";import{connection as Ee}from"./main.js";import{get as Ce}from"./main.js";import{playerName as Ne}from"./main.js";import{Board as ie}from"./board.js";import{Feed as ce}from"./board.js";import{every as L}from"./main.js";import{duration as le,STATUS as me}from"./main.js";import{dotted as pe,html as f,render as de,when as fe}from"./main.js";import{complain as j,guarded as ve}from"./main.js";import{connection as E}from"./main.js";import{getVariants as he}from"./main.js";import{followNames as we}from"./main.js";import{reactionCounts as ue}from"./board.js";import{figures as $e,playerName as D,progress as ye}from"./main.js";import{count as oe,duration as te}from"./main.js";import{html as S,nothing as ae}from"./main.js";import{connection as V}from"./main.js";import{playerName as re,progress as ne}from"./main.js";var se=10;function x(s,a,o){function i({race:t}){if(t.id!==s)return;let c=({rank:e})=>e??Number.MAX_SAFE_INTEGER,m=t.entrants.map(e=>({...e,...e.best})).sort((e,r)=>c(e)-c(r));a({entries:m,closed:t.status==="finished",race:t})}return V.follow("race",{race:s},i,o)}function R(s,a,o){let i=({daily:t})=>a({entries:t.standings,closed:t.closed,daily:t});return V.follow("daily",s,i,o)}function T({entries:s,daily:a},o,i){let t=(m,e)=>S`<span class="tag won"
      ><span>Won in</span> ${a?oe(m??0,"move"):te(e??0)}</span
    >`,c=({rank:m,player:e,game:r,status:l,home:u,moves:d,ms:v})=>S`<li class=${r&&r===i?"marked":ae}>
      <span class="place">${m??"–"}</span>
      <span class="name">${re(e)}</span>
      ${l==="won"?t(d,v):l&&ne(u??0,o)}
    </li>`;return S`<ol class="leaders" aria-label="Standings">
    ${s.slice(0,se).map(c)}
  </ol>`}var ge=600,be=10,Se=5e3,G=(s,a,o)=>f`<div class="screen-head">
    <div>
      <h1>${s}</h1>
      <p>${a}</p>
    </div>
    ${o}
  </div>`;async function C(s,a,o,{showing:i,reactions:t,changed:c}={}){let[m,e]=await Promise.all([he(),ce.open(a,o)]);o.throwIfAborted();let r=m[e.view.variant],l=new ie(r,o),u=t?ue(a,o).element:null,[d,v]=[i?i.replay:!e.live&&!e.view.veiled,performance.now()],$=i?.step_ms??ge,h;function n(){if(!d)return e.latest;let p=Math.floor((performance.now()-v)/$);return e.frames[i?p:p%(e.frames.length+be)]??e.latest}function w(){let[{view:p},U]=[e,n()],{home:A,moves:K,at:X,outcome:M}=U.event,b=e.live&&!d;p.veiled||l.show(U);let z=f`<span class="badge ${b?"on-air":""}"
      >${d?"Replay":b?"Live":"Ended"}</span
    >`,J=$e([["Time",le((b?E.now():X)-p.started_at)],["Moves",f`<span id="moves">${K}</span>`],["Home",f`<span id="home">${A}<small>/${r.cards}</small></span>`]]),y=p.seats.slice(1),Q=y.length>1?`${y.length} partners`:y.map(ee=>D(ee)),Y=[r.name,p.mode!=="casual"&&p.mode,y.length>0&&f`with ${Q}`],Z=()=>f`<div class="veil">
        <h2>The cards are veiled</h2>
        ${ye(A,r.cards)}
      </div>`;de(f`<div class="screen" data-game=${a}>
        ${G(D(p.player),[z,pe(Y)],J)}
        <div class="felt">
          ${p.veiled?Z():l.element}${u}
          <div class="finish" role="status">${M&&f`<p>${me[M]}</p>`}</div>
        </div>
        ${fe(h?.entries.length,()=>h&&T(h,r.cards,a))}
      </div>`,s)}let O=we(()=>[e.view.player,...e.view.seats],w,o);e.on("change",()=>(w(),O(),c?.(e)),o),L(d?$/2:500,w,o),c?.(e);let{race:_,date:I,player:W,closes_at:k}=e.view,P=p=>(h=p,w());_?x(_,P,o).catch(j):I&&R({variant:r.id,date:I,bots:W.bot},P,o).catch(j);let B=ve(()=>e.load()),q=()=>h?.closed||E.now()>(k??1/0);L(Se,()=>e.view.veiled&&q()&&E.online&&B(),o)}async function N(s,a,o,i){let t=new URLSearchParams(location.search).get("variant")||void 0,c=a&&await Ce(`players/${encodeURIComponent(a)}?limit=1`,o),m=F`<div class="screen">
    <div class="felt">
      <div class="veil">
        <h1>${c?F`Waiting for ${Ne(c)}`:"Nothing is on just now"}</h1>
        <p>The next game that you may watch will appear here.</p>
      </div>
    </div>
  </div>`,e;function r(l){e?.showing.game===l.game&&!l.replay&&!e.showing.replay||(e?.part.abort(),e={showing:l,part:xe(o)},i.changed?.(null),l.game?C(s,l.game,e.part.signal,{...i,showing:l}).catch(Te):Re(m,s))}await Ee.follow("tv",{variant:t,player:a},r,o)}import{loadReactionStyle as _e,reactionBar as Ie}from"./board.js";import{fullUrl as Pe}from"./main.js";import{copy as Ue}from"./main.js";import{h as H}from"./main.js";import{button as Ae,html as Me,link as g,render as Ve,select as Le,when as je}from"./main.js";import{navigate as De,remember as Ge,setTitle as Fe}from"./main.js";import{loadStyle as He}from"./main.js";import{getVariants as Oe}from"./main.js";async function We({root:s,path:a,signal:o}){Fe("TV");let[i]=await Promise.all([Oe(),He("tv"),_e()]),t=a[1],c=new URLSearchParams(location.search).get("variant")??"",m=n=>`/tv${t?`/${encodeURIComponent(t)}`:""}${n&&`?variant=${encodeURIComponent(n)}`}`,[e,r]=[H("div"),H("div","tv-bar")],l=Object.values(i).map(({id:n,name:w})=>[n,w]),u=Le("variant",[["","All games"],...l],c,n=>{De(m(n)),Ge({choosing:!0})}),d=`<iframe src="${Pe(`/embed${m(c)}`)}" title="Napoleon TV" width="960" height="600"></iframe>`,v=null;function $(){let n=v;Ve(Me`${n&&Ie(n,$)}
        <div class="actions">
          <label class="field"><span class="unseen">Variant</span>${u}</label>
          ${je(n,()=>g(`/game/${n?.id}`,"Open game"))}
          ${t?g("/tv","All players"):n&&g(`/tv/${n.view.player.id}`,"Follow player")}
          ${g(`/projector${m(c)}`,"Projector")}
          ${Ae("Embed",()=>Ue(d,"embed code"))}
        </div>`,r)}await N(e,t,o,{reactions:!0,changed:n=>(v=n,$())}),s.className="tv",s.append(e,r),history.state?.choosing&&r.querySelector("select")?.focus()}export{G as banner,R as followDaily,x as followRace,T as leaders,We as show,N as showChannel,C as showGame};
